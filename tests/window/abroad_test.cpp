// Other keyboards, alphabets, screens and file names, under Xvfb.
#include "tests/window/driver.hpp"

namespace ballpit::testing {
namespace {

/// X11's codes for keys, by what a US keyboard prints on them. xdotool presses them by place.
namespace us_key {
const std::string two = "11", five = "14", q = "24", w = "25", r = "27", o = "32", a = "38",
                  z = "52", c = "54", v = "55", m = "58", comma = "59", period = "60", slash = "61";
const std::string ctrl = "37+", shift = "50+";
}  // namespace us_key

struct KeyboardLayout {
  std::string name;
  std::string a, z, q, period, comma;
};

void check_layout(const KeyboardLayout& layout) {
  using us_key::ctrl;
  Driver driver;
  // The first press swaps xdotool's keyboard in, which would undo the layout.
  REQUIRE(driver.run({"xdotool", "key", "Shift_L"}).status == 0);
  REQUIRE(driver.run({"setxkbmap", layout.name}).status == 0);
  driver.open();

  driver.key(layout.period + " " + layout.period + " " + layout.period);
  CHECK(driver.status().measures.frame == 3);
  driver.key(layout.comma);
  CHECK(driver.status().measures.frame == 2);
  driver.key(us_key::r);
  CHECK(driver.status().measures.frame == 0);

  driver.click("gravity box");
  driver.key("End " + ctrl + layout.a + " " + ctrl + us_key::c + " Return");
  driver.click("spring box");
  driver.key("End " + ctrl + layout.a + " " + ctrl + us_key::v + " Return");
  CHECK(driver.scene().settings.spring == 0.1);
  driver.key(ctrl + layout.z);
  CHECK(driver.scene().settings.spring == 0.05);

  driver.key(us_key::two);
  CHECK(driver.window().lab().stage().tools.tool == ui::Tool::ball);
  driver.key(us_key::five);
  CHECK(driver.window().lab().stage().tools.tool == ui::Tool::segment);
  driver.key(ctrl + us_key::o);
  CHECK(driver.shows("file name"));
  driver.click("Cancel");
  driver.key(ctrl + layout.q);
  CHECK(driver.has_quit());
}

TEST_CASE("abroad: the shortcuts work on a Russian keyboard") {
  using namespace us_key;
  check_layout({"ru", a, z, q, slash, shift + slash});
}
TEST_CASE("abroad: the shortcuts work on a Greek keyboard") {
  using namespace us_key;
  check_layout({"gr", a, z, q, period, comma});
}
TEST_CASE("abroad: the shortcuts work on a French keyboard") {
  using namespace us_key;
  check_layout({"fr", q, w, a, shift + comma, m});
}

TEST_CASE_FIXTURE(Driver, "abroad: the font has the signs of physics and accented letters") {
  open();
  for (const char16_t sign : std::u16string_view(u"≈√→−€∝∇ℏ₂⁻șțȘơưệỹαЖ")) {
    INFO(static_cast<int>(sign));
#if IMGUI_VERSION_NUM >= 19200
    CHECK(ImGui::GetIO().Fonts->Fonts[0]->IsGlyphInFont(sign));
#else
    CHECK(ImGui::GetIO().Fonts->Fonts[0]->FindGlyphNoFallback(sign) != nullptr);
#endif
  }
}

TEST_CASE("abroad: the window leaves room for a title bar and a panel on a small laptop") {
  const Display display("1366x768");
  const app::Screen screen;
  int top = 0;
  SDL_GetWindowPosition(screen.window(), nullptr, &top);
  CHECK(top >= 37);  // GNOME's title bar, under its panel of 32
  CHECK(screen.size().y <= 768 - 37 - 32);
  CHECK(screen.size().x == 1280);
}

TEST_CASE_FIXTURE(Driver, "abroad: the file list shows every table by its whole name") {
  for (const char* name : {"DATA.CSV", "run.csv", "run##2.csv", "dump.500"})
    write(name, "x,y,r,age\n100,100,10,1\n");
  open();
  key("ctrl+o");
  type_into("file name", *this / "");
  const auto width = [&](const char* row) { return place_of(row, 1).x - place_of(row, 0).x; };
  CHECK(width("listed run##2.csv") > width("listed run.csv"));
  CHECK_FALSE(shows("listed dump.500"));
  click("All files");
  CHECK(shows("listed dump.500"));
  click("All files");
  click("listed DATA.CSV");
  click("Open##file");
  CHECK(status().title == "DATA.CSV");
  CHECK(status().notice.text == Holds{"passed over: 'age'"});
}

}  // namespace
}  // namespace ballpit::testing
