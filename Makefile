# `make` builds build/porch. `make run`, `make test` and `make package` first install what they need.
DESIGN ?= pong
PREFIX ?= /usr/local

.PHONY: all run test lint bitstreams install package clean

all:
	@scripts/build build porch

run:
	@scripts/install-packages build play video
	@scripts/build build porch
	@scripts/play "$(DESIGN)"

test:
	@scripts/install-packages build play video hdl verify ice40 test
	@scripts/test

lint:
	@scripts/build build porch -DPORCH_TESTS=ON
	@scripts/lint

bitstreams: all
	scripts/check-bitstreams

install:
	@scripts/build build manual
	cmake --install build --prefix "$(PREFIX)" --strip

package:
	@scripts/install-packages build package
	@scripts/build build manual
	cd build && cpack

clean:
	rm -rf build build-sanitized
