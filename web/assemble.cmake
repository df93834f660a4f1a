# Fills in page.html. Run in the folder that has ballpit.js and ballpit.wasm.
cmake_policy(VERSION 3.22)
execute_process(COMMAND gzip -9nc ballpit.wasm COMMAND base64 -w0 OUTPUT_VARIABLE program
  COMMAND_ERROR_IS_FATAL ANY)
file(READ ballpit.js runtime)

set(scripts "")
foreach(path IN LISTS script_files)
  file(READ ${path} text)
  string(APPEND scripts "\n${text}")
endforeach()

set(notices "")
configure_file(${CMAKE_CURRENT_LIST_DIR}/page.html ${page} @ONLY)
file(TOUCH ${page})
