# `make` builds build/porch. `make run` and `make test` first install what they need.
JOBS := $(shell nproc)
DESIGN ?= pong

.PHONY: all run test lint bitstreams package clean

all:
	@scripts/build build porch

run:
	@scripts/install-packages build play
	@scripts/build build porch
	@scripts/play "$(DESIGN)"

test:
	@scripts/install-packages build play hdl test
	@scripts/build build all -DPORCH_TESTS=ON
	@scripts/lint
	ctest --test-dir build -j$(JOBS) --output-on-failure
	@scripts/build build-sanitized all -DPORCH_TESTS=ON -DPORCH_SANITIZE=ON
	ctest --test-dir build-sanitized -j$(JOBS) --output-on-failure

lint:
	@scripts/build build all -DPORCH_TESTS=ON
	@scripts/lint

bitstreams: all
	scripts/check-bitstreams

package: all
	cd build && cpack

clean:
	rm -rf build build-sanitized
