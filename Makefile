# A thin front for CMake. The tools land in $(BUILD)/bin. `make test ONLY=REGEX` picks tests.
BUILD ?= build
PREFIX ?= /usr/local
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
CMAKE_FLAGS ?=

configure = cmake -S . -B $(BUILD) --log-level=WARNING --no-warn-unused-cli \
            -DCMAKE_RULE_MESSAGES=OFF $(CMAKE_FLAGS) $(1) >/dev/null
build = echo "Building in $(BUILD)/" && MAKEFLAGS=-s cmake --build $(BUILD) -j $(JOBS) $(1)

.PHONY: all demo test test-packages lint bench docs install package clean

all:
	@$(call configure,-DDUNLIN_TESTS=OFF)
	@$(call build)

demo:
	@scripts/packages build
	@$(MAKE) -s all
	@scripts/demo $(BUILD)/bin

test:
	@scripts/packages build test
	@$(call configure,-DDUNLIN_TESTS=ON)
	@$(call build)
	@cd $(BUILD) && ctest -j $(JOBS) --output-on-failure $(if $(ONLY),-R '$(ONLY)')

test-packages: all
	@test/package/run $(BUILD)

lint:
	@scripts/packages build test lint
	@$(call configure,-DDUNLIN_TESTS=ON)
	@scripts/lint $(BUILD)

bench:
	@scripts/packages build bench
	@$(MAKE) -s all
	@python3 bench/run.py --bin $(BUILD)/bin $(ONLY)

docs:
	@$(call configure)
	@$(call build,--target dunlin-reference)
	@$(BUILD)/dunlin-reference ops >docs/ops.md
	@$(BUILD)/dunlin-reference passes >docs/passes.md

install: all
	@cmake --install $(BUILD) --prefix $(PREFIX)

package: all
	@cd $(BUILD) && cpack

clean:
	rm -rf $(BUILD)
