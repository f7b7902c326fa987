# Builds qlin with cargo, installs it and packages it. See docs/c.md.
cmake_minimum_required(VERSION 3.21...3.25)

file(STRINGS Cargo.toml version_line REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Cargo.toml)
project(qlin VERSION ${version} LANGUAGES C DESCRIPTION "Queued linear algebra on any OpenCL GPU or the CPU")

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
include(cmake/qlin-targets.cmake)

find_program(QLIN_CARGO cargo REQUIRED DOC "Rust's build tool")
set(QLIN_CARGO_TARGET_DIR "$ENV{CARGO_TARGET_DIR}" CACHE PATH "Cargo's target folder, to share it between builds")
if(QLIN_CARGO_TARGET_DIR)
    get_filename_component(cargo_dir "${QLIN_CARGO_TARGET_DIR}" ABSOLUTE)
else()
    set(cargo_dir "${PROJECT_BINARY_DIR}/cargo")
endif()
# Some toolchains, such as conda's, name a target triple, and cargo then builds in a folder of that name.
set(QLIN_CARGO_BUILD_TARGET "$ENV{CARGO_BUILD_TARGET}" CACHE STRING "Cargo's target triple; empty for this machine")
set(cargo_options --release --locked --target-dir "${cargo_dir}")
if(QLIN_CARGO_BUILD_TARGET)
    list(APPEND cargo_options --target ${QLIN_CARGO_BUILD_TARGET})
endif()
set(release "${cargo_dir}/${QLIN_CARGO_BUILD_TARGET}/release")

set(soname libqlin.so.${PROJECT_VERSION_MAJOR})
set(library libqlin.so.${PROJECT_VERSION})
set(built "${PROJECT_BINARY_DIR}/built")
file(MAKE_DIRECTORY "${built}")
file(CREATE_LINK ${library} "${built}/${soname}" SYMBOLIC)
file(CREATE_LINK ${soname} "${built}/libqlin.so" SYMBOLIC)

# Cargo knows what is stale, so it always runs. It optimises whatever the build type, and cannot share make's jobs.
set(cargo "${CMAKE_COMMAND}" -E env --unset=MAKEFLAGS --unset=MFLAGS --unset=CARGO_BUILD_TARGET "${QLIN_CARGO}")
add_custom_target(qlin_cargo ALL
    COMMAND ${cargo} build ${cargo_options}
    COMMAND ${cargo} rustc ${cargo_options} --example versioned -- -C link-arg=-Wl,-soname,${soname}
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${release}/examples/libversioned.so" "${built}/${library}"
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${release}/qlin-info" "${built}"
    BYPRODUCTS "${built}/${library}" "${built}/qlin-info"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    USES_TERMINAL VERBATIM
)
qlin_add_targets("${built}/${library}" ${soname} "${PROJECT_SOURCE_DIR}/include")
add_dependencies(qlin::qlin qlin_cargo)

add_custom_target(qlin_notices
    COMMAND "${CMAKE_COMMAND}" "-DCARGO=${QLIN_CARGO}" "-DTRIPLE=${QLIN_CARGO_BUILD_TARGET}"
        "-DOUT=${PROJECT_BINARY_DIR}/third-party" -P cmake/notices.cmake
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    VERBATIM
)
add_dependencies(qlin_notices qlin_cargo)

# Each path in these files is relative to the file itself, so the tree may move.
file(RELATIVE_PATH lib_to_prefix "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_PREFIX}")
file(RELATIVE_PATH lib_to_include "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(cmake/qlin.pc.in qlin.pc @ONLY)
configure_file(cmake/qlin-config.cmake.in qlin-config.cmake @ONLY)
write_basic_package_version_file(qlin-config-version.cmake COMPATIBILITY SameMajorVersion)

install(FILES "${built}/${library}" "${built}/${soname}" "${built}/libqlin.so" TYPE LIB)
install(PROGRAMS "${built}/qlin-info" TYPE BIN)
install(DIRECTORY include/ TYPE INCLUDE)
install(FILES "${PROJECT_BINARY_DIR}/qlin.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES "${PROJECT_BINARY_DIR}/qlin-config.cmake" "${PROJECT_BINARY_DIR}/qlin-config-version.cmake"
    cmake/qlin-targets.cmake DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/qlin")

# A parent project has its own documents and packages.
if(PROJECT_IS_TOP_LEVEL)
    install(FILES README.md CHANGELOG.md LICENSE-APACHE LICENSE-MIT TYPE DOC)
    set_target_properties(qlin_notices PROPERTIES EXCLUDE_FROM_ALL FALSE)
    install(DIRECTORY docs examples "${PROJECT_BINARY_DIR}/third-party" TYPE DOC PATTERN cython EXCLUDE)
    include(cmake/packages.cmake)
endif()
