// Files as people really save them, and mistakes in them.
#include "tests/support/program.hpp"

namespace ballpit::testing {
namespace {

using Cases = std::vector<std::pair<std::string, std::string>>;

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

/// Of ASCII text.
std::string utf16(const std::string& text, bool big_endian) {
  std::string bytes = big_endian ? "\xfe\xff" : "\xff\xfe";
  for (const char c : text) bytes += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  return bytes;
}

Cases encodings_of(const std::string& text) {
  return {{"byte-order mark", "\xef\xbb\xbf" + text},
          {"CRLF", replaced(text, "\n", "\r\n")},
          {"CR", replaced(text, "\n", "\r")},
          {"UTF-16", utf16(text, false)},
          {"big-endian UTF-16", utf16(text, true)},
          {"no last line end", text.substr(0, text.size() - 1)}};
}

TEST_CASE_FIXTURE(Program, "a table gives the clean file's result however it was saved") {
  const std::string clean = read_file(source_file("tests/fixtures/balls.csv"));
  const std::string german = replaced(replaced(clean, ",", ";"), ".", ",");
  Cases cases = encodings_of(clean);
  cases.insert(
      cases.end(),
      {
          {"tabs in UTF-16", utf16(replaced(clean, ",", "\t"), false)},
          {"decimal commas", german},
          {"quoted decimal commas",
           "\"" + replaced(replaced(german, ";", "\",\""), "\n", "\"\n\"") + "\""},
          {"spaces", replaced(clean, ",", " , ")},
          {"letter case and units", replaced(clean, "x,y,r,", "X (px),Y,Radius,")},
          {"exponents", replaced(replaced(clean, "0.001", "1E-03"), "1000", "+1.0e3")},
          {"thousands", replaced(german, "1000", "1.000")},
          {"blank rows", replaced(clean, "\n", "\n\n,,,\n")},
          {"a title", "Balls, of run 7\nsep=,\n\n" + clean},
          {"other columns and order",
           "id,color,r,note,y,x,vy,vx,spin,mass\n7,#E4572E,10,\"a,\nb\",200.25,100.5,-2,1.5,,\n"
           "3,#58b4e0,12.5,,400,300,0.001,,0.1,2.5\n5,#f2c14e,20,caf\xe9,50,1000,0,-3,,\n"},
      });
  write("clean.csv", clean);
  const std::string wanted = output("run clean.csv --frames 0 --state -");
  CHECK(lines_of(wanted)[2] == "1,300,400,0,0.001,12.5,2.5,0.1,#58b4e0");
  for (const auto& each : cases) {
    INFO(each.first);
    write("bälle.CSV", each.second);
    CHECK(output("run bälle.CSV --frames 0 --state -") == wanted);
  }
}

TEST_CASE_FIXTURE(Program, "a scene gives the clean file's result however it was saved") {
  const std::string clean = output("scenes classic");
  for (const auto& each : encodings_of(clean)) {
    INFO(each.first);
    write("a.toml", each.second);
    CHECK(hash("a.toml --frames 5") == hash("classic --frames 5"));
  }
}

void check_refusals(const std::string& name, const Cases& cases) {
  const Program program;
  for (const auto& [text, message] : cases) {
    program.write(name, text);
    const std::string said = program.refusal("run " + name + " --frames 3");
    // Each message is given as "line:part".
    CHECK(said == Holds{name + ":" + message.substr(0, 2)});
    CHECK(said == Holds{message.substr(2)});
  }
}

TEST_CASE("a mistake in a table is named with its line") {
  check_refusals("a.csv", {{"x,y\n1,2\n", "1:'radius') is missing"},
                           {"1,2,3\n", "1:no header"},
                           {"", "1:no header"},
                           {"x,y,r,x\n", "1:twice"},
                           {"x,y,r\n1,2,3\n1,2,-3\n", "3:negative"},
                           {"x,y,r\n\nNaN,2,3\n", "3:NaN"},
                           {"x,y,r\n1,two,3\n", "2:'two'"},
                           {"x,y,r\n1,,3\n", "2:y is empty"},
                           {"x,y,r\n1,5,2,5,3,5\n", "2:decimal commas"},
                           {"x,y,r\n\"1,234\",2,3\n", "2:ambiguous"},
                           {"x,y,r\n1,2,\"3\n", "2:quote"},
                           {"x,y,r\n1,2,3\n1,2,500\n", "3:does not fit"},
                           {"x,y,r,color\n1,2,3,reddish\n", "2:'reddish'"}});
}

TEST_CASE("a mistake in a scene is named with its line") {
  const std::string ball = "[[ball]]\nx = 9\ny = 9\n";
  check_refusals("a.toml", {{"[world]\ngravty = 1", "2:did you mean 'gravity'"},
                            {"\n", "1:empty"},
                            {"[[bal]]", "1:did you mean 'ball'"},
                            {"gravity = 1", "1:under [world]"},
                            {"[world]\nspring = nan", "2:NaN"},
                            {"[world]\nspring = 0,5", "2:with a point"},
                            {"[world]\nrule = classic", "2:quotes"},
                            {"[world]\nrule = fast # or not", R"(2:write rule = "fast")"},
                            {ball + "r = 5 cm", R"(4:write r = "5 cm")"},
                            {ball + "r = 5cm", R"(4:write r = "5cm")"},
                            {ball + "r = 0,5 cm", "4:with a point"},
                            {ball + "color = #ff0000", R"(4:write color = "#ff0000")"},
                            {"[world]\ngravity = 9.81 m/s2", R"(2:write gravity = "9.81 m/s2")"},
                            {"[world]\ngravity = 9.81 m/s²", R"(2:write gravity = "9.81 m/s²")"},
                            {"[units]\nframe = 1/60 s", R"(2:write frame = "1/60 s")"},
                            {"[[fill]]\nfrom = [1 m, 2 m]", R"(2:write from = ["1 m", "2 m"])"},
                            {"ball = [\n{ x = 1, r = 2 m, mask = 0xff },\n]",
                             R"(2:{ x = 1, r = "2 m", mask = 0xff })"},
                            {"title = Up, and down", R"(1:write title = "Up, and down")"},
                            {"```toml\n[world]\n```", "1:Markdown"},
                            {"\x1b[32mtitle = 'a'", "1:control character"},
                            {"format = '3'", "1:no quotes"},
                            {"[world]\nspring = 'stiff'", "2:number"},
                            {"new_key = 1\nformat = 4", "2:format 4 is newer"},
                            {ball + "r = -2", "4:negative"},
                            {"\n" + ball, "2:has no r"},
                            {"[ball]", "1:[[ball]]"},
                            {"\n[[link]]\nball = 3\nanchor = [1, 1]", "2:no ball 3"},
                            {"[[edit]]\nframe = 2\nremove_ball = 0", "3:no ball 0"},
                            {"[[edit]]\nset = { drag = 0 }", "1:no frame"},
                            {"[[expect]]\nframe = 1\nmeasure = 'enrgy'\nmax = 1", "1:'energy'"},
                            {"[[expect]]\nframe = 1\nmeasure = 'energy'", "1:value"}});
}

}  // namespace
}  // namespace ballpit::testing
