# The component "docs": the manual and every source that it links to. They are laid out as in the
# repository, so the same relative links work in both places.

install(FILES README.md TYPE DOC COMPONENT docs)
install(DIRECTORY docs demos shaders viewer TYPE DOC COMPONENT docs
  PATTERN __pycache__ EXCLUDE
  REGEX "/demos/hosts/(launcher|pytorch/check\\.py)$"
    PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
install(DIRECTORY python/examples DESTINATION ${CMAKE_INSTALL_DOCDIR}/python COMPONENT docs
  PATTERN __pycache__ EXCLUDE)
install(FILES assets/test_card.png DESTINATION ${CMAKE_INSTALL_DOCDIR}/assets COMPONENT docs)

# Links to interop/glcu reach the installed headers through a symbolic link.
file(RELATIVE_PATH headers ${CMAKE_INSTALL_FULL_DOCDIR}/interop ${CMAKE_INSTALL_FULL_INCLUDEDIR}/glcu)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/manual/interop)
file(CREATE_LINK ${headers} ${PROJECT_BINARY_DIR}/manual/interop/glcu SYMBOLIC)
install(DIRECTORY ${PROJECT_BINARY_DIR}/manual/interop TYPE DOC COMPONENT docs)
