# Fills in page.html. Run in the folder that has ballpit.js, ballpit.wasm and notices.html.
cmake_policy(VERSION 3.22)
execute_process(COMMAND gzip -9nc ballpit.wasm COMMAND base64 -w0 OUTPUT_VARIABLE program
  COMMAND_ERROR_IS_FATAL ANY)
file(READ ballpit.js runtime)
file(READ notices.html notices)
file(READ ${CMAKE_CURRENT_LIST_DIR}/support.js support)

# They become one script. The first copies the page before it changes, and the last starts it.
list(FILTER script_files EXCLUDE REGEX "/(support|saved_page|start)\\.js$")
set(scripts "")
foreach(path ${CMAKE_CURRENT_LIST_DIR}/saved_page.js ${script_files} ${CMAKE_CURRENT_LIST_DIR}/start.js)
  file(READ ${path} text)
  string(APPEND scripts "\n${text}")
endforeach()
if("${support}${runtime}${scripts}" MATCHES "</script|<!--")
  message(FATAL_ERROR "A script holds \"${CMAKE_MATCH_0}\", which would break the page")
endif()

configure_file(${CMAKE_CURRENT_LIST_DIR}/page.html ${page} @ONLY)
file(TOUCH ${page})
