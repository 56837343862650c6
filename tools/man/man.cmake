# Installs the man page.
install(FILES "${CMAKE_CURRENT_LIST_DIR}/suntimer.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
