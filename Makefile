# The front door; CMake and CTest do the work. docs/install.md explains each variable.

PREFIX ?= /usr/local
PROBES ?= patched
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

# Recipes read paths from the environment, in quotes, so that they may hold spaces.
absolute = $(if $(filter /% ~/%,$(firstword $1)),$(subst <~/,$(HOME)/,<$1),<$(CURDIR)/$1)
override PREFIX := $(subst <,,$(call absolute,$(PREFIX)))
override SUNDIALS_SOURCE := $(if $(SUNDIALS_SOURCE),$(subst <,,$(call absolute,$(SUNDIALS_SOURCE))))
export PREFIX SUNDIALS_SOURCE
export CMAKE_BUILD_PARALLEL_LEVEL := $(JOBS)
export SUNTIMER_VARIANTS ?= $(CURDIR)/build/sundials

# With preloaded probes alone, no SUNDIALS is fetched or built.
override PROBES := $(shell echo '$(strip $(PROBES))' | tr A-Z a-z)
BUNDLE = $(if $(filter preloaded,$(PROBES)),OFF,ON)

CONFIGURE = cmake -S . -G Ninja -DCMAKE_BUILD_TYPE=Release --log-level=WARNING
CTEST = ctest --test-dir build --output-on-failure --no-tests=error -j $(JOBS) $(CTEST_ARGS)

# Builds everything in build/ against the instrumented SUNDIALS, with the tests ON or OFF.
define build
@sundials=$$(cmake/variant instrumented) && \
  { cmp -s "$$sundials/../settings" build/settings || rm -rf build/CMakeCache.txt build/CMakeFiles; } && \
  $(CONFIGURE) -B build -DSUNDIALS_ROOT="$$sundials" -DSUNTIMER_TESTS=$1 $(BUILD_ARGS) && \
  cp "$$sundials/../settings" build/settings
@cmake --build build
endef

.PHONY: help demo test test-full bench install package release known-probes writable lint patches dist clean
.NOTPARALLEL:

help:
	@echo "make demo                solve a problem with several solvers, and compare them"
	@echo "make test                run the tests; test-full adds those that need Clang, MPI and more"
	@echo "make install PREFIX=DIR  install instrumented SUNDIALS and the suntimer command; takes"
	@echo "                         SUNDIALS_VERSION=, SUNDIALS_SOURCE=, SUNDIALS_SHA256=, CMAKE_ARGS=,"
	@echo "                         INSTRUMENTATION=OFF; or PROBES=preloaded, which builds no SUNDIALS"
	@echo "make package             the same as an archive in dist/"
	@echo "make bench               measure the overhead"
	@echo "make lint                run the linters"
	@echo "make patches             rewrite the patch series from timer/ and integrators/"
	@echo "make dist                write each series to dist/, as one diff and as a tarball"
	@echo "make clean               delete build/ and dist/"

needs-%:
	@cmake/packages $*

demo: needs-build
	$(call build,OFF)
	@examples/demo build

test: needs-test
	$(call build,ON)
	$(CTEST) -LE full

test-full: needs-full
	$(call build,ON)
	$(CTEST)

bench: needs-bench
	$(call build,OFF)
	@status=0; for script in bench/[!_]*.py; do "$$script" build || status=1; done; exit $$status

# Configured anew each time, so that no earlier setting lingers.
release: known-probes needs-$(if $(filter OFF,$(BUNDLE)),command,build)
	@rm -rf build/release
	@$(CONFIGURE) -B build/release -DSUNTIMER_BUNDLE=$(BUNDLE) -DSUNTIMER_EXAMPLES=OFF \
	  -DSUNTIMER_VARIANTS="$$SUNTIMER_VARIANTS" -DSUNTIMER_TESTS=OFF --no-warn-unused-cli $(CMAKE_ARGS)
	@cmake --build build/release

known-probes:
	@case '$(PROBES)' in patched | preloaded) ;; *) \
	  echo "suntimer: PROBES is patched or preloaded, not '$(PROBES)'" >&2; exit 1 ;; esac

writable:
	@mkdir -p "$$DESTDIR$$PREFIX" && test -w "$$DESTDIR$$PREFIX" || \
	  { echo "suntimer: cannot write to $$DESTDIR$$PREFIX; choose a folder with PREFIX=" >&2; exit 1; }

install: known-probes writable release
	@cmake --install build/release --prefix "$$PREFIX" >/dev/null
	@echo "Installed in $$DESTDIR$$PREFIX; the files are listed in build/release/install_manifest.txt"

package: release
	@cd build/release && cpack && mkdir -p ../../dist && mv suntimer-*.tar.gz ../../dist/
	@ls dist/suntimer-*-$(if $(filter OFF,$(BUNDLE)),preloaded,sundials)-*.tar.gz

lint: needs-lint
	ci/lint

patches: needs-patch
	new=$$(cmake/variant --source 7.1.1) && old=$$(cmake/variant --source 6.4.1) && \
	  patches/generate "$$new" "$$old"

dist: needs-patch
	patches/dist dist

clean:
	rm -rf build dist
