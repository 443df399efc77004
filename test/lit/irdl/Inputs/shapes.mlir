irdl.dialect @shapes {
  irdl.type @origin
  irdl.type @point {
    %0 = irdl.is f32
    %1 = irdl.is f64
    %2 = irdl.any_of(%0, %1)
    irdl.parameters(element: %2)
  }
  irdl.attribute @span {
    %0 = irdl.base "#builtin.integer"
    %1 = irdl.base "#builtin.integer"
    irdl.parameters(low: %0, high: %1)
  }
  irdl.operation @norm {
    %0 = irdl.any
    %1 = irdl.parametric @shapes::@point<%0>
    irdl.operands(point: %1)
    irdl.results(length: %0)
  }
  irdl.operation @path {
    %0 = irdl.base @shapes::@point
    %1 = irdl.base "!builtin.integer"
    irdl.operands(points: variadic %0, width: optional %1)
  }
  irdl.operation @pick {
    %0 = irdl.base "!builtin.bf16"
    %1 = irdl.is index
    %2 = irdl.any_of(%0, %1)
    %3 = irdl.all_of(%2, %1)
    irdl.results(first: %3, second: optional %0)
  }
  irdl.operation @label {
    %0 = irdl.base @shapes::@span
    irdl.attributes {"span" = %0}
  }
  irdl.operation @each {
    %0 = irdl.any
    %1 = irdl.region(%0) with size 1
    %2 = irdl.region()
    %3 = irdl.region
    irdl.operands(start: %0)
    irdl.regions(body: %1, after: %2, other: %3)
  }
}
