# cmake -DOUTPUT=assets.cc -DFILES="URL=FILE;..." -P embed.cmake defines Assets() of assets.h.
set(type.css "text/css; charset=utf-8")
set(type.html "text/html; charset=utf-8")
set(type.js "text/javascript; charset=utf-8")
set(type.obj "model/obj")
set(type.svg "image/svg+xml")
set(type.txt "text/plain; charset=utf-8")

foreach(entry IN LISTS FILES)
  string(REGEX MATCH "^([^=]*)=(.*)$" matched "${entry}")
  set(url "${CMAKE_MATCH_1}")
  set(file "${CMAKE_MATCH_2}")
  get_filename_component(extension "${file}" LAST_EXT)
  file(READ "${file}" hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
  string(APPEND rows "    {\"${url}\", \"${type${extension}}\", \"${bytes}\"sv},\n")
endforeach()

file(
  WRITE "${OUTPUT}"
  "#include \"client/web/assets.h\"
using namespace std::string_view_literals;
static constexpr pathfinder::web::Asset kAssets[] = {
${rows}};
std::span<const pathfinder::web::Asset> pathfinder::web::Assets() { return kAssets; }
")
