// Where things are in the window, and how it looks, under Xvfb.
#include "tests/window/driver.hpp"

namespace ballpit::testing {
namespace {

bool overlap(ui::Area a, ui::Area b) {
  return a.from.x < b.to.x && b.from.x < a.to.x && a.from.y < b.to.y && b.from.y < a.to.y;
}

/// Each is wholly in the window, and clear of the others.
void check_all_in_view(Driver& driver, const std::vector<std::string>& controls) {
  const Vec2 window = driver.window().screen().size();
  for (const std::string& control : controls) {
    INFO(control);
    const ui::Area area = driver.area_of(control);
    CHECK((area.from.x >= 0 && area.from.y >= 0 && area.to.x <= window.x && area.to.y <= window.y));
    for (const std::string& other : controls)
      CHECK_MESSAGE((other == control || !overlap(area, driver.area_of(other))), other);
  }
}

Color colour_of_box(Driver& driver) {
  ui::Canvas canvas;
  // A density that it has not been drawn at, or it would be thought up to date.
  driver.window().lab().stage().paint(driver.status(), 0.5, canvas);
  return canvas.at(canvas.width / 2, canvas.height / 2);
}

TEST_CASE_FIXTURE(Driver, "layout: the first screen is the balls and three sliders") {
  open({});
  wait_until([&] { return status().measures.frame > 120; });
  check_all_in_view(*this, {"spring", "bounce", "gravity", "title", "instructions", "stage"});
  for (const char* hidden :
       {"warning", "inspector", "drawer grip", "Energy unexplained", "seed box"})
    CHECK_FALSE_MESSAGE(shows(hidden), hidden);
  click("Details");
  CHECK(shows("Energy unexplained"));
}

TEST_CASE("layout: nothing hides anything else and the walls stay put") {
  for (const Vec2 size : {Vec2{800, 600}, Vec2{1366, 768}, Vec2{1920, 1080}}) {
    INFO(size.x);
    Driver driver;
    driver.open({.paused = true}, size);
    const Vec2 box = driver.status().moment.box();
    CHECK(box == driver.area_of("stage").size());
    driver.click(driver.on_screen(driver.scene().balls[0].position()));
    driver.click("Plots");
    driver.key("period");
    std::vector<std::string> controls{"gravity", "instructions", "hint",          "stage",
                                      "Undo",    "Redo",         "Play",          "timeline",
                                      "Plots",   "x box",        "plot of Speeds"};
    for (const ui::ToolInfo& tool : ui::tool_list) controls.emplace_back(tool.name);
    check_all_in_view(driver, controls);
    CHECK(driver.shows("inspector") == (size.x > 800));
    driver.click("Paint");
    driver.key("period");
    CHECK(driver.status().moment.box() == box);
  }
}

TEST_CASE_FIXTURE(Driver, "layout: the picture holds still under the pointer when it selects") {
  write("a.toml", "ball = [{ x = 300, y = 300, r = 40 }, { x = 1200, y = 300, r = 40 }]");
  open({.scene = *this / "a.toml", .paused = true});
  const Vec2 first = on_screen({300, 300});
  const Vec2 second = on_screen({1200, 300});
  click(first);
  CHECK(shows("inspector"));
  CHECK(on_screen({300, 300}) == first);
  move_to(second);
  CHECK(on_screen({1280, 0}).x <= area_of("inspector").from.x);
  type_into("mass box", "3");
  CHECK(scene().balls[0].mass == 3);
}

TEST_CASE_FIXTURE(Driver, "layout: the drawer of plots follows its grip") {
  open();
  key("ctrl+p");
  const double before = area_of("plot of Speeds").size().y;
  drag(place_of("drawer grip"), place_of("drawer grip") - Vec2{0, 150});
  CHECK(area_of("plot of Speeds").size().y == Near{before + 150, 2});
  drag(place_of("drawer grip"), {700, 0});
  CHECK(area_of("stage").size().y > 100);
  key("ctrl+p");
  CHECK(area_of("stage").size() == status().moment.box());
}

TEST_CASE_FIXTURE(Driver, "layout: the title and long instructions are edited in place") {
  open();
  type_into("title", "Marbles");
  CHECK(status().title == "Marbles");
  click("instructions");
  key("ctrl+a");
  std::string keys;
  std::string words;
  for (int i = 0; i < 12; ++i) keys += "r o l l space ", words += "roll ";
  key("--delay 0 " + keys + "o n");
  CHECK(area_of("instructions").size().y > 2 * ui::font_height);
  key("Return");
  CHECK(status().about == words + "on");
  click("title");
  key("x Escape");
  CHECK(status().title == "Marbles");
  click("title");
  key("space 2");
  click("instructions");
  CHECK(status().title == "Marbles 2");
}

TEST_CASE_FIXTURE(Driver, "layout: Escape closes a menu and leaves the tool alone") {
  open();
  click("Ball");
  click("File");
  REQUIRE(shows("menu Open"));
  key("Escape");
  CHECK_FALSE(shows("menu Open"));
  CHECK(window().lab().stage().tools.tool == ui::Tool::ball);
  click("Grab");
  click("Test");
  click("Pin measure");
  REQUIRE(shows("pin kinetic"));
  key("Escape");
  CHECK_FALSE(shows("pin kinetic"));
  for (const char* opener : {"F1", "ctrl+g"}) {
    key(opener);
    REQUIRE(shows("Close"));
    key("Escape");
    CHECK_FALSE(shows("Close"));
  }
}

TEST_CASE_FIXTURE(Driver, "layout: no tooltip covers a slider") {
  open({.paused = true}, {800, 600});
  for (const char* control : {"spring", "bounce box", "gravity reset", "File", "title", "Grab"}) {
    move_to(place_of(control));
    wait_until([&] { return shows("tooltip"); });
    settle();
    check_all_in_view(*this,
                      {"tooltip", "spring", "bounce", "gravity", "spring box", "gravity box"});
  }
}

TEST_CASE_FIXTURE(Driver, "layout: the gallery draws each scene only once it is opened") {
  open();
  const ui::Thumbnails& thumbnails = window().lab().thumbnails();
  CHECK(thumbnails.sheet().pixels.empty());
  click("Gallery");
  wait_until([&] { return !thumbnails.wanted(); });
  const ui::Canvas& sheet = thumbnails.sheet();
  for (std::size_t i = 0; i < status().gallery.size(); ++i) {
    const auto [from, to] = thumbnails.place_of(i);
    const auto pixel = [](double share, int size) {
      return static_cast<int>(std::lround(share * size));
    };
    int bright = 0;
    for (int y = pixel(from.y, sheet.height); y < pixel(to.y, sheet.height); ++y) {
      for (int x = pixel(from.x, sheet.width); x < pixel(to.x, sheet.width); ++x)
        bright += ui::contrast(sheet.at(x, y), ui::palette::dark.box) > 2 ? 1 : 0;
    }
    CHECK_MESSAGE(bright > 50, status().gallery[i].name);
  }
  click("scene cradle");
  CHECK(status().source == "cradle");
  CHECK_FALSE(shows("Close"));
}

TEST_CASE_FIXTURE(Driver, "layout: the light theme and large text reach the panel and the box") {
  write("empty.toml", "world.gravity = 0");
  open({.scene = *this / "empty.toml", .paused = true}, {1366, 768});
  CHECK(colour_of_box(*this) == ui::palette::dark.box);
  const double row = area_of("spring").size().y;
  click("View");
  click("Light theme");
  CHECK(colour_of_box(*this) == ui::palette::light.box);
  CHECK(ImGui::GetColorU32(ImGuiCol_WindowBg) == ui::ink(ui::palette::light.panel));
  click("150%");
  CHECK(area_of("spring").size().y == 1.5 * row);
  check_all_in_view(*this, {"gravity", "instructions", "stage", "Redo", "Plots"});
  xdotool("search --name Ballpit windowsize 680 480");
  wait_until([&] { return area_of("spring").size().y == row; });
}

TEST_CASE_FIXTURE(Driver, "layout: a warning's button mends it") {
  write("soft.toml",
        "world = { gravity = 0, bounce = 1, spring = 2, contact_steps = 4 }\n"
        "fill = [{ count = 300, layout = 'grid', r = 20, spread = 3 }]");
  open({.scene = *this / "soft.toml", .paused = true});
  play_to(200);
  check_all_in_view(*this, {"warning", "fix", "sections"});
  click("fix");
  CHECK(scene().settings.contact_steps == 8);
  wait_until([&] { return !shows("warning"); });
}

TEST_CASE_FIXTURE(Driver, "layout: the File menu starts a scene and saves it and lists it") {
  open({.paused = true, .state_folder = *this / "state"});
  menu("New scene");
  CHECK(scene().balls.empty());
  click("Ball");
  click(on_screen({300, 100}));
  play_to(10);
  const double height = scene().balls.at(0).y;
  menu("Start from here");
  menu("Save");
  type_into("file name", *this / "mine");
  key("ctrl+n");
  CHECK(scene().balls.empty());
  menu("mine.toml");
  CHECK(scene().balls.at(0).y == height);
}

TEST_CASE_FIXTURE(Driver, "layout: work kept from last time is offered until it is taken") {
  std::filesystem::create_directory(*this / "state");
  write("state/unsaved-0-0.toml", "title = 'Loop'\nball = [{ x = 600, y = 300, r = 60 }]");
  open({.paused = true, .state_folder = *this / "state"});
  key("period");  // the offer does not block the window
  CHECK(status().measures.frame == 1);
  SUBCASE("recovered") {
    click("Recover");
    CHECK(status().title == "Loop");
    CHECK(scene().balls.size() == 1);
  }
  SUBCASE("discarded") {
    click("Discard it");
    CHECK(scene().balls.size() == 50);
  }
  CHECK_FALSE(shows("Recover"));
}

TEST_CASE_FIXTURE(Driver, "layout: the help lists the keys of files and of tools") {
  open({.paused = true}, {800, 600});
  key("F1");
  check_all_in_view(*this, {"help Space", "help Ctrl+N", "help Ctrl+D", "Close"});
}

}  // namespace
}  // namespace ballpit::testing
