// Past a limit the refusal names it, within 4 GiB of memory.
#include "tests/support/program.hpp"

namespace ballpit::testing {
namespace {

// AddressSanitizer reserves terabytes, so it cannot run under the cap.
#if defined(__SANITIZE_ADDRESS__)
constexpr bool capped = false;
#elif defined(__has_feature)
constexpr bool capped = !__has_feature(address_sanitizer);
#else
constexpr bool capped = true;
#endif

std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

std::string refusal_of_file(const Program& program, const std::string& name) {
  return program.refusal("run " + name + " --frames 1",
                         capped ? Words{"prlimit", "--as=4294967296"} : Words{});
}

TEST_CASE_FIXTURE(Program, "each limit of a scene is refused by name") {
  const std::string on_one_spot = "[[fill]]\ncount = 100000\nfrom = [300, 300]\nto = [300, 300]";
  for (const auto& [text, limit] : std::vector<std::pair<std::string, std::string>>{
           {"[[fill]]\ncount = 2000001", "2,000,000"},
           {repeated("[[fill]]\ncount = 2000000\n", 500), "2,000,000"},
           {repeated("[[segment]]\nfrom = [0, 0]\nto = [1, 1]\n", 10'001), "10,000"},
           {repeated("[[range]]\nx = 0\ny = 0\nr = 1\n", 10'001), "10,000"},
           {"[world]\nwidth = 1000001", "1,000,000"},
           {"ball = [{ x = 1, y = 1, r = 0.001 }]", "0.01"},
           {"ball = [{ x = 1, y = 1, r = 361 }]", "360"},
           {"world.spring = 1e9\nball = [{ x = 1, y = 1, r = 1 }]", "10,000"},
           {"a = " + repeated("[", 100'000), "64"},
           {"a = " + repeated("{a=", 100'000), "64"},
           {repeated("a.", 100'000) + "a = 1", "64"},
           {"[" + repeated("a.", 100'000) + "a]", "64"},
           {"world.rule = 'classic'\n" + on_one_spot, "overlap"},
           {on_one_spot, "no room"}}) {
    write("a.toml", text);
    CHECK(refusal_of_file(*this, "a.toml") == Holds{limit});
  }
}

TEST_CASE_FIXTURE(Program, "a file past 512 MiB is refused") {
  write("a.toml", "");
  std::filesystem::resize_file(*this / "a.toml", (512 << 20) + 1);
  CHECK(refusal_of_file(*this, "a.toml") == Holds{"512 MiB"});
}

TEST_CASE_FIXTURE(Program, "a table of too many balls is refused") {
  write("a.csv", "x,y,r\n" + repeated("1,1,1\n", 2'000'001));
  CHECK(refusal_of_file(*this, "a.csv") == Holds{"2,000,000"});
}

}  // namespace
}  // namespace ballpit::testing
