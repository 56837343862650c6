# What pip's wheel holds besides the module. It lands in the environment as `make install` would put
# it in a prefix, but without links, which a wheel cannot hold.
if(NOT TARGET suntimer_preload)
  message(FATAL_ERROR "suntimer's probes need Linux with glibc, on x86-64 or AArch64. The module "
                      "alone is timer/python/suntimer, and needs no build.")
endif()
# Jansson and libdw may come from a folder that the loader does not search, such as conda's.
set_target_properties(suntimer PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS suntimer RUNTIME DESTINATION "${SKBUILD_SCRIPTS_DIR}" COMPONENT wheel)
install(TARGETS suntimer_preload
        LIBRARY DESTINATION "${SKBUILD_DATA_DIR}/libexec/suntimer/native" COMPONENT wheel)
install(FILES tools/man/suntimer.1 DESTINATION "${SKBUILD_DATA_DIR}/share/man/man1" COMPONENT wheel)
