# Fills the folder OUT with the licence files of the Rust code that the library links, from the sources that CARGO has
# fetched. TRIPLE is the target, or empty for this machine. Run it with `cmake -P`, beside Cargo.toml.
cmake_minimum_required(VERSION 3.21...3.25)

macro(capture variable)
    execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE ${variable} OUTPUT_STRIP_TRAILING_WHITESPACE
        COMMAND_ERROR_IS_FATAL ANY)
endmacro()

cmake_path(GET CARGO PARENT_PATH tools)
find_program(rustc NAMES $ENV{RUSTC} rustc HINTS "${tools}" REQUIRED)
if(NOT TRIPLE)
    capture(TRIPLE "${rustc}" --print host-tuple)
endif()
capture(sysroot "${rustc}" --print sysroot)
capture(metadata "${CARGO}" metadata --locked --format-version 1 --filter-platform ${TRIPLE})
capture(tree "${CARGO}" tree --locked --target ${TRIPLE} --edges normal,no-proc-macro --prefix none --no-dedupe
    --format "{p}: {l}, {r}")
string(REPLACE "\n" ";" crates "${tree}")
list(POP_FRONT crates)
list(REMOVE_DUPLICATES crates)
list(SORT crates)

file(REMOVE_RECURSE "${OUT}")
foreach(crate IN LISTS crates)
    string(REGEX MATCH "^([^ ]+) v([^:]+)" _ "${crate}")
    set(folder "${OUT}/${CMAKE_MATCH_1}-${CMAKE_MATCH_2}")
    # CMake's JSON reader would parse all of it again for each value.
    string(FIND "${metadata}" "{\"name\":\"${CMAKE_MATCH_1}\",\"version\":\"${CMAKE_MATCH_2}\"" start)
    string(SUBSTRING "${metadata}" ${start} -1 package)
    string(REGEX MATCH "\"manifest_path\":\"([^\"]*)/Cargo.toml" _ "${package}")
    file(GLOB notices "${CMAKE_MATCH_1}/*LICEN[CS]E*" "${CMAKE_MATCH_1}/COPY*" "${CMAKE_MATCH_1}/NOTICE*")
    file(COPY ${notices} DESTINATION "${folder}" NO_SOURCE_PERMISSIONS)
endforeach()
file(GLOB notices "${sysroot}/share/doc/rust/COPYRIGHT-library.html")
file(COPY ${notices} DESTINATION "${OUT}/rust" NO_SOURCE_PERMISSIONS)

list(JOIN crates "\n" crates)
file(WRITE "${OUT}/README" "\
qlin links Rust's standard library (MIT OR Apache-2.0) and these crates, unchanged. Each line has the licence, and
where to get the source. The folders here have the notices that they come with.

${crates}
")
