# Needs Rust 1.100, JDK 25 and make.

# Gradle comes from PATH, else from conda-forge, else through its wrapper.
CONDA_GRADLE := .tools/gradle/bin/gradle
ifneq ($(shell command -v gradle),)
GRADLE ?= gradle
else ifneq ($(shell command -v micromamba),)
GRADLE ?= $(CONDA_GRADLE)
else
GRADLE ?= ./gradlew
endif
NEEDS_GRADLE := $(filter $(CONDA_GRADLE),$(GRADLE))

# The names are defined in gradle/test-environments.gradle. TESTS selects a class or a pattern.
TEST_ENVIRONMENTS ?= hadoop35 hadoop34
SPARK_SUBMIT := .tools/spark/pyspark/bin/spark-submit
CROSS_DIR := "$${CARGO_TARGET_DIR:-target}/cross"
SHELL_SCRIPTS = $(shell git ls-files '*.sh' .ci/run)

# File names are passed to the shell in the environment, so they may contain any character.
override INPUT := $(value INPUT)
export INPUT
ifdef CORPUS
override CORPUS := $(value CORPUS)
export CORPUS
endif

# Runs the command $(1) while Gradle starts, downloads jars and runs the tasks $(2).
run_beside_gradle = $(GRADLE) -q $(2) & $(1); status=$$?; wait $$! && exit $$status
BUILD_NATIVE = cargo build --release --workspace

.PHONY: dist native demo bench test test-rust test-java download-engines integration test-packages \
	fuzz soak cross release test-release test-aarch64 publish lint format gradle clean

dist: native $(NEEDS_GRADLE)
	$(GRADLE) -q dist tarballs

native:
	$(BUILD_NATIVE)

demo: $(NEEDS_GRADLE)
	$(call run_beside_gradle,$(BUILD_NATIVE),demoJar hadoop35Classpath)
	$(GRADLE) -q dist
	@LC_ALL=C.UTF-8 $(if $(JAVA_HOME),"$$JAVA_HOME/bin/")java --enable-native-access=ALL-UNNAMED \
		--sun-misc-unsafe-memory-access=allow -Djava.library.path=build/dist/lib/native \
		-cp "build/dist/conf:build/dist/lib/*:build/libs/demo.jar:$$(cat build/classpaths/hadoop35.classpath)" \
		com.hadoop.compression.demo.Demo build/demo $${INPUT:+"$$INPUT"}

# BENCH_JDK=17 selects the JDK. BENCH_DIST=DIRECTORY measures the build/dist of another build.
bench: native $(NEEDS_GRADLE)
	cargo bench --bench '*'
	$(GRADLE) -q bench -Pcorpus="$$CORPUS" -Ponly='$(ONLY)' -PbenchJdk=$(or $(BENCH_JDK),25) \
		-PdistDir='$(BENCH_DIST)'

test: $(NEEDS_GRADLE)
	$(call run_beside_gradle,$(MAKE) test-rust,testClasses compileStubs $(TEST_ENVIRONMENTS:=Classpath))
	$(MAKE) test-java

test-rust:
	cargo test --workspace

test-java: native $(NEEDS_GRADLE)
	$(GRADLE) --continue $(foreach name,$(TEST_ENVIRONMENTS),$(name)Test $(if $(TESTS),--tests '$(TESTS)'))

# Long runs, which .ci/run omits. SECONDS_EACH sets their duration; TARGETS selects fuzz targets.
fuzz: dist
	fuzz/run.sh $(TARGETS)

soak: native $(NEEDS_GRADLE)
	$(GRADLE) -q soak -Pseconds=$(or $(SECONDS_EACH),600)

download-engines: $(NEEDS_GRADLE) $(SPARK_SUBMIT)
	$(GRADLE) -q --no-daemon -p tests/integration download

integration: dist $(SPARK_SUBMIT)
	$(GRADLE) --continue -p tests/integration check

test-packages: dist
	$(GRADLE) -q demoJar hadoop35Classpath publish
	tests/packaging/install-script.sh
	GRADLE='$(GRADLE)' tests/packaging/outside-checkout.sh

# These need cargo-zigbuild and Rust for both targets. Without rustup, run .ci/cross-tools.sh and
# set AARCH64_ZIGBUILD=.ci/zigbuild-aarch64.sh.
AARCH64_ZIGBUILD ?= cargo-zigbuild
CROSS_FLAGS = --release --workspace --target-dir $(CROSS_DIR)
cross:
	cargo-zigbuild zigbuild $(CROSS_FLAGS) --target x86_64-unknown-linux-gnu.2.17
	$(AARCH64_ZIGBUILD) zigbuild $(CROSS_FLAGS) --target aarch64-unknown-linux-gnu.2.17

release: cross $(NEEDS_GRADLE)
	$(GRADLE) -q -Prelease tarballs

test-release: release
	$(GRADLE) -q demoJar hadoop35Classpath
	tests/packaging/release.sh

# Too slow for .ci/run. The skipped tests call the system's liblzo2 and libsnappy.
test-aarch64:
	CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER='qemu-aarch64-static -L /usr/aarch64-linux-gnu' \
		$(AARCH64_ZIGBUILD) test --target aarch64-unknown-linux-gnu --target-dir $(CROSS_DIR) \
		-p hadoop-lzo-rs --no-default-features --features lzo1x-999 --test kernels --test containers \
		-- --skip reference_libraries

publish: cross $(NEEDS_GRADLE)
	$(GRADLE) -Prelease $(if $(MAVEN_URL),-PmavenUrl='$(MAVEN_URL)') publish

lint: $(NEEDS_GRADLE)
	cargo fmt --all --check
	cargo clippy --workspace --all-targets -- -D warnings
	cargo fmt --manifest-path fuzz/Cargo.toml --check
	cargo clippy --manifest-path fuzz/Cargo.toml -- -D warnings
	$(GRADLE) -q --continue -Pstrict lint
	tests/packaging/check-licences.sh
	shellcheck $(SHELL_SCRIPTS)

format: $(NEEDS_GRADLE)
	cargo fmt --all
	cargo fmt --manifest-path fuzz/Cargo.toml
	$(GRADLE) -q formatJava

gradle: $(NEEDS_GRADLE)

clean:
	cargo clean
	rm -rf build tests/integration/build

# The PyPI package has Spark's launch scripts and jars.
$(SPARK_SUBMIT):
	python3 -m pip install -q --no-deps --no-compile --target .tools/spark pyspark==4.3.0

$(CONDA_GRADLE):
	micromamba create -q -y --no-deps -p $(CURDIR)/.tools/gradle -c conda-forge gradle=9.3.1
