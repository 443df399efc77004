"""A function that climbs up to N steps and undoes those that it took, as C's `goto fail` does."""

import sys

STEPS = int(sys.argv[1])
print("func.func @climb(%fails: i32) -> i32 {\n%zero = arith.constant 0 : i32\ncf.br ^up1")
for i in range(1, STEPS + 1):
    print(f"^up{i}:\n%k{i} = arith.constant {i} : i32")
    print(f"%ok{i} = arith.cmpi ne, %k{i}, %fails : i32")
    print(f"cf.cond_br %ok{i}, ^up{i + 1}, ^down{i}(%zero : i32)")
    print(f"^down{i}(%sum{i}: i32):\n%more{i} = arith.addi %sum{i}, %k{i} : i32")
    print(f"cf.br ^down{i - 1}(%more{i} : i32)")
print(f"^up{STEPS + 1}:\nreturn %zero : i32\n^down0(%sum: i32):\nreturn %sum : i32\n}}")
