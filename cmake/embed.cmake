# cmake -DROOT=... -DFILES="a,b" -DOUTPUT=... -P embed.cmake
# Writes the definition of embedded_files() (src/util/embedded.h).
string(REPLACE "," ";" files "${FILES}")
set(entries "")
foreach(file IN LISTS files)
  file(READ "${ROOT}/${file}" content)
  string(APPEND entries "      {\"${file}\", R\"embedded(${content})embedded\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"util/embedded.h\"

const std::map<std::string, std::string_view>& hone::embedded_files() {
  static const std::map<std::string, std::string_view> files = {
${entries}  };
  return files;
}
")
