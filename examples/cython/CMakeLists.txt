# Builds the extension, and the qlin of this checkout, which the wheel carries beside it.
cmake_minimum_required(VERSION 3.21...3.25)
project(qlin_python LANGUAGES C)

find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
add_subdirectory(../.. qlin EXCLUDE_FROM_ALL)
get_target_property(include_dir qlin::qlin INTERFACE_INCLUDE_DIRECTORIES)
get_target_property(soname qlin::qlin IMPORTED_SONAME)

set(source "${PROJECT_SOURCE_DIR}/src/qlin/_core.pyx")
add_custom_command(OUTPUT _core.c
    COMMAND Python::Interpreter -m cython -I "${include_dir}" "${source}" -o _core.c
    DEPENDS "${source}" src/qlin/linalg.pxi src/qlin/lapack.pxi "${include_dir}/qlin.pxd"
    VERBATIM
)
Python_add_library(_core MODULE WITH_SOABI _core.c)
target_link_libraries(_core PRIVATE qlin::qlin)
set_target_properties(_core PROPERTIES INSTALL_RPATH "$ORIGIN")

install(TARGETS _core DESTINATION qlin)
# A wheel holds no links, so the file takes the name that the loader asks for.
install(FILES "$<TARGET_FILE:qlin::qlin>" DESTINATION qlin RENAME ${soname})
install(FILES ../../LICENSE-APACHE ../../LICENSE-MIT DESTINATION "${SKBUILD_METADATA_DIR}/licenses")
add_dependencies(_core qlin_notices)
install(DIRECTORY "${qlin_BINARY_DIR}/third-party" DESTINATION "${SKBUILD_METADATA_DIR}/licenses")
