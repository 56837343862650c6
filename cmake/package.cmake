# What an outside project needs: the CMake package, the pkg-config file and the CPack archive.

include(CMakePackageConfigHelpers)

set(generated "${PROJECT_BINARY_DIR}/package")
configure_file(cmake/suntimer-config.cmake.in "${generated}/suntimer-config.cmake" @ONLY)
write_basic_package_version_file("${generated}/suntimer-config-version.cmake"
                                 COMPATIBILITY SameMajorVersion)
install(EXPORT suntimer-targets NAMESPACE suntimer:: DESTINATION lib/cmake/suntimer)
install(FILES "${generated}/suntimer-config.cmake" "${generated}/suntimer-config-version.cmake"
        DESTINATION lib/cmake/suntimer)

set(libraries -lsuntimer_choice)
foreach(library sunlinsolklu nvecserial core timer)
  if(TARGET SUNDIALS::${library})
    string(APPEND libraries " -lsundials_${library}")
  endif()
endforeach()
# Headers that SUNDIALS' own include: KLU's, and MPI's in a build with MPI.
set(foreign_flags "")
foreach(dependency SUNDIALS::KLU MPI::MPI_C)
  if(TARGET ${dependency})
    set(folders "$<TARGET_PROPERTY:${dependency},INTERFACE_INCLUDE_DIRECTORIES>")
    string(APPEND foreign_flags "$<$<BOOL:${folders}>: -I\"$<JOIN:${folders},\" -I\">\">")
  endif()
endforeach()
file(READ cmake/suntimer.pc.in template)
string(CONFIGURE "${template}" content @ONLY)
file(GENERATE OUTPUT "${generated}/suntimer.pc" CONTENT "${content}")
install(FILES "${generated}/suntimer.pc" DESTINATION lib/pkgconfig)
install(FILES LICENSE TYPE DOC)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME "suntimer-${PROJECT_VERSION}-sundials-${SUNDIALS_VERSION}")
  string(APPEND CPACK_PACKAGE_FILE_NAME "-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
  include(CPack)
endif()
