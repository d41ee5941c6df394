# Builds the core for one platform. tools/build/cmake.js chooses the compiler and runs this.
cmake_minimum_required(VERSION 3.20)
project(casebook C)

set(CASEBOOK_PLATFORM native CACHE STRING "worker (Emscripten), wasi, native, coverage or fuzz")
set(CASEBOOK_CJSON_DIR "${PROJECT_SOURCE_DIR}/.toolchain/cjson" CACHE PATH "Holds cJSON.c")
find_program(CASEBOOK_NODE node REQUIRED)

# build.json has what tools/build/npm-clang.js needs too. This reads a value or a list from it.
file(READ build.json build)
function(setting variable)
  string(JSON value GET "${build}" ${ARGN})
  string(JSON type TYPE "${build}" ${ARGN})
  if(type STREQUAL "ARRAY")
    string(REGEX MATCHALL "-[^\"]+" value "${value}")
  endif()
  set(${variable} "${value}" PARENT_SCOPE)
endfunction()

setting(CMAKE_C_STANDARD standard)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS package.json build.json)
file(READ package.json package)
string(JSON version GET "${package}" version)

if(CASEBOOK_PLATFORM STREQUAL "coverage")
  add_compile_options(-O0 --coverage)
  add_link_options(--coverage)
elseif(CASEBOOK_PLATFORM MATCHES "native|fuzz")
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_options(-O1 -g -fno-omit-frame-pointer ${sanitizers})
  add_link_options(${sanitizers})
  if(CASEBOOK_PLATFORM STREQUAL "fuzz")
    add_compile_options(-fsanitize=fuzzer-no-link)
  endif()
else()
  setting(flags wasm compile)
  add_compile_options(${flags})
  # With the stack first in memory, overflowing it traps instead of overwriting data.
  setting(flags wasm link)
  list(JOIN flags "," flags)
  add_link_options(LINKER:${flags})
  setting(stack_bytes wasm stackBytes)
endif()

add_library(cjson STATIC "${CASEBOOK_CJSON_DIR}/cJSON.c")
target_include_directories(cjson SYSTEM PUBLIC "${CASEBOOK_CJSON_DIR}")

# These hold for the targets below, and so not for cJSON.
setting(flags warnings)
add_compile_options(${flags})

# `node tools/generate/NAME.js OUT` makes generated/NAME.inc.
file(GLOB generators CONFIGURE_DEPENDS tools/generate/*.js)
file(GLOB_RECURSE generator_support CONFIGURE_DEPENDS tools/generate/support/* tools/setup/unicode.js)
file(GLOB inputs_of_bundled CONFIGURE_DEPENDS data/*)
file(GLOB_RECURSE inputs_of_page CONFIGURE_DEPENDS app/web/* app/client/* package-lock.json)
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/generated")
foreach(generator IN LISTS generators)
  get_filename_component(name "${generator}" NAME_WE)
  set(output "${PROJECT_BINARY_DIR}/generated/${name}.inc")
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CASEBOOK_NODE}" "${generator}" "${output}"
    DEPENDS "${generator}" ${generator_support} ${inputs_of_${name}}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    VERBATIM)
  list(APPEND generated_files "${output}")
endforeach()
add_custom_target(generated DEPENDS ${generated_files})

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" wasm/*.c)
setting(not_in_core notInCore)
list(FILTER core_sources EXCLUDE REGEX "${not_in_core}")
add_library(core STATIC ${core_sources})
if(CASEBOOK_RELAXED_SIMD STREQUAL "off")
  set_source_files_properties(wasm/encoder/kernels_simd.c PROPERTIES
    COMPILE_DEFINITIONS CASEBOOK_NO_RELAXED_SIMD)
endif()
add_dependencies(core generated)
target_include_directories(core PUBLIC wasm "${PROJECT_BINARY_DIR}")
target_compile_definitions(core PUBLIC CASEBOOK_VERSION="${version}")
target_link_libraries(core PUBLIC cjson)

# dist/NAME.wasm: the files wasm/host/PREFIX_*.c, and as much of the core as they reach.
function(add_module name)
  setting(prefix modules ${name} prefix)
  file(GLOB sources CONFIGURE_DEPENDS "wasm/host/${prefix}_*.c")
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE core)
  set_target_properties(${name} PROPERTIES
    SUFFIX .wasm
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_SOURCE_DIR}/dist")
endfunction()

if(CASEBOOK_PLATFORM STREQUAL "worker")
  setting(initial_bytes wasm initialBytes)
  # Above -O1 the link runs binaryen, and conda-forge pairs Emscripten with one that is too old.
  add_link_options(
    -O1 -sSTANDALONE_WASM -sASSERTIONS=0 -sFILESYSTEM=0 -sMALLOC=emmalloc
    -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=${initial_bytes} -sSTACK_SIZE=${stack_bytes})
  # The encoder takes what its model needs. Only the local command can load one near its limit.
  foreach(name IN ITEMS casebook encoder)
    add_module(${name})
    setting(max_bytes modules ${name} maxBytes)
    target_link_options(${name} PRIVATE --no-entry -sMAXIMUM_MEMORY=${max_bytes})
  endforeach()
  # The same core, which also tells what tests/relevance/fit-ranking.js fits its weights to.
  file(GLOB host_sources wasm/host/wasm_*.c)
  add_executable(ranking_probe EXCLUDE_FROM_ALL tests/relevance/ranking_probe.c ${host_sources})
  target_link_libraries(ranking_probe PRIVATE core)
  target_link_options(ranking_probe PRIVATE
    --no-entry LINKER:--wrap=operations_run,--wrap=score_inputs,--wrap=probability_is_nearby)
  set_target_properties(ranking_probe PROPERTIES SUFFIX .wasm)
  # The SIMD kernels exist only in wasm, so their tests are also built as WASI commands.
  foreach(name IN ITEMS encoder_kernels_test search_kernels_test)
    add_executable(${name} EXCLUDE_FROM_ALL tests/unit/${name}.c tests/unit/support/check.c)
    target_include_directories(${name} PRIVATE tests/unit)
    target_link_libraries(${name} PRIVATE core)
    set_target_properties(${name} PROPERTIES SUFFIX .wasm)
  endforeach()
elseif(CASEBOOK_PLATFORM STREQUAL "wasi")
  add_module(casebook-wasi)
  target_link_options(casebook-wasi PRIVATE LINKER:-z,stack-size=${stack_bytes})
else()
  enable_testing()
  find_package(SQLite3 REQUIRED)
  file(GLOB support_sources CONFIGURE_DEPENDS tests/unit/support/*.c)
  add_library(support OBJECT ${support_sources})
  target_include_directories(support PUBLIC tests/unit)
  target_link_libraries(support PUBLIC core SQLite::SQLite3 m)

  file(GLOB tests CONFIGURE_DEPENDS tests/unit/*_test.c)
  foreach(test IN LISTS tests)
    get_filename_component(name "${test}" NAME_WE)
    add_executable(${name} "${test}")
    target_link_libraries(${name} PRIVATE support)
    add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  endforeach()

  add_executable(answer_probe EXCLUDE_FROM_ALL tests/relevance/answer_probe.c)
  target_link_libraries(answer_probe PRIVATE core m)

  # Without libFuzzer, a fuzz target is a test that replays its kept inputs.
  file(GLOB targets CONFIGURE_DEPENDS tests/fuzz/*_fuzz.c)
  foreach(target IN LISTS targets)
    get_filename_component(name "${target}" NAME_WE)
    add_executable(${name} "${target}")
    target_link_libraries(${name} PRIVATE support)
    if(CASEBOOK_PLATFORM STREQUAL "fuzz")
      target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    else()
      target_sources(${name} PRIVATE tests/fuzz/replay.c)
      string(REPLACE _fuzz "" folder ${name})
      file(GLOB inputs CONFIGURE_DEPENDS "tests/fuzz/inputs/${folder}/*")
      add_test(NAME ${name} COMMAND ${name} ${inputs})
    endif()
  endforeach()
endif()
