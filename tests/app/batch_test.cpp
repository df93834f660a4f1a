// ballpit check, sweep and scenes.
#include "tests/support/program.hpp"

namespace ballpit::testing {
namespace {

std::string drop_expecting(const std::string& expectations) {
  return "title = 'A <b> & \"c\"'\nball = [{ x = 640, y = 100, r = 20 }]\nexpect = [" +
         expectations + "]\n";
}

TEST_CASE_FIXTURE(Program, "check prints wanted and measured and writes JUnit") {
  write("cases/good.toml",
        drop_expecting(
            "{ frame = 60, ball = 0, measure = 'y', value = 280, within = 0.01 },"
            "{ frame = 10, since = 0, ball = 0, measure = 'vy', min = 0.499, max = 0.501 }"));
  CHECK(output("check cases").ends_with("2 passed, 0 failed\n"));
  write("cases/bad.toml", drop_expecting("{ frame = 60, measure = 'speed_max', max = 5 }, { frame "
                                         "= 1, ball = 9, measure = 'x', min = 0 }"));
  const Result result = attempt("check cases --junit junit.xml");
  CHECK(result.status == 1);
  CHECK(result.out == Holds{"wanted at most 5, measured 6"});
  CHECK(result.out == Holds{"no such ball"});
  CHECK(result.out.ends_with("2 passed, 2 failed\n"));
  CHECK(python("import xml.etree.ElementTree as E; t = E.parse('junit.xml')\n"
               "print(len(t.findall('.//testcase')), len(t.findall('.//failure')), "
               "t.find('testsuite').get('name'))") == "4 2 A <b> & \"c\"\n");
}

TEST_CASE_FIXTURE(Program, "expectations with one start each end at their own frame") {
  std::string list;
  for (const std::string rest :
       {"since = 0, frame = 40, value = 2", "since = 0, frame = 10, value = 0.5",
        "since = 0, frame = 10, value = 0.5", "frame = 0, value = 0",
        "since = 10, frame = 40, value = 2.5", "frame = 10, value = 1",
        "since = 0, frame = 20, take = 'max', value = 2"})
    list += "{ ball = 0, measure = 'vy', within = 1e-9, " + rest + " },";
  write("a.toml", drop_expecting(list));
  CHECK(output("check a.toml").ends_with("7 passed, 0 failed\n"));
}

TEST_CASE_FIXTURE(Program, "JUnit is XML whatever the bytes, and a failure's body says why") {
  const std::string name = "\xff\x01<\xed\xa0\x80.toml";
  write(name, R"(expect = [{ frame = 0, measure = "balls", min = 1, why = "]]>\u0000\uffff&" }])");
  CHECK(attempt("check " + name + " gone" + name + " --junit a.xml").status == 2);
  CHECK(python("import xml.etree.ElementTree as E; t = E.parse('a.xml')\n"
               "print(t.find('.//failure').text, 'cannot be read' in t.find('.//error').text)") ==
        "wanted at least 1, measured 0\nwhy: ]]>??& True\n");
}

TEST_CASE_FIXTURE(Program, "JUnit suites and cases have distinct names") {
  write("a.toml", drop_expecting("{ frame = 1, measure = 'balls', min = 1 },"
                                 "{ frame = 1, measure = 'balls', max = 1 }"));
  output("check a.toml a.toml --junit a.xml");
  CHECK(python(
            "import xml.etree.ElementTree as E; t = E.parse('a.xml')\n"
            "for tag in 'testsuite', 'testcase': print(len({e.get('name') for e in t.iter(tag)}))\n"
            "print(t.find('.//testcase').get('name'))") == "2\n4\nballs at frame 1\n");
}

TEST_CASE_FIXTURE(Program, "a scene with no expectations is not passed") {
  write("a.toml", drop_expecting(""));
  const Result result = attempt("check a.toml");
  CHECK(result.status == 1);
  CHECK(result.out == Holds{"no expectations"});
}

TEST_CASE_FIXTURE(Program, "a bad file does not hide the other results") {
  write("a.toml", "[wrld]");
  const Result result = attempt("check a.toml classic");
  CHECK(result.status == 2);
  CHECK(result.out.ends_with("2 passed, 1 failed\n"));
}

TEST_CASE_FIXTURE(Program, "an edit applies once its frame has run") {
  write("a.toml",
        drop_expecting("{ frame = 20, ball = 0, measure = 'y', value = 110, within = 1e-9 }") +
            "edit = [{ frame = 10, set = { gravity = -0.1 } }]");
  CHECK(output("check a.toml").ends_with("1 passed, 0 failed\n"));
}

const std::string sweep = "sweep classic --frames 40 --vary bounce=0.2,1 --vary gravity=0:0.3:4";

TEST_CASE_FIXTURE(Program, "each row of a sweep is the single run") {
  const Words rows = lines_of(output(sweep));
  REQUIRE(rows.size() == 9);
  CHECK(rows[0].starts_with("bounce,gravity,frame,"));
  std::size_t row = 0;
  for (const std::string bounce : {"0.2", "1"}) {
    for (const std::string gravity : {"0", "0.1", "0.2", "0.3"}) {
      const std::string single =
          "classic --frames 40 --set bounce=" + bounce + " --set gravity=" + gravity;
      CHECK(rows[++row] == bounce + "," + gravity + "," +
                               lines_of(output("run " + single + " --stats -")).back() + "," +
                               hash(single));
    }
  }
}

TEST_CASE_FIXTURE(Program, "jobs and shards do not change a sweep") {
  const std::string whole = output(sweep + " --jobs 1");
  CHECK(output(sweep + " --jobs 5") == whole);
  for (const int count : {3, 11}) {
    std::string joined = lines_of(whole)[0] + "\n";
    for (int shard = 1; shard <= count; ++shard) {
      const std::string share =
          output(sweep + " --shard " + std::to_string(shard) + "/" + std::to_string(count));
      joined += share.substr(share.find('\n') + 1);
    }
    CHECK(joined == whole);
  }
}

TEST_CASE_FIXTURE(Program, "a sweep gives each kind of warning once") {
  write("a.toml",
        "ball = [{ x = 10, y = 900, r = 10 }]\n"
        "segment = [{ from = [50, 0], to = [50, 730], vx = -1 }]");
  const Words warnings = lines_of(attempt("sweep a.toml --frames 300 --vary height=720,730").err);
  REQUIRE(warnings.size() == 2);
  CHECK(warnings[0] == Holds{"with height=720: a.toml:1: balls that start outside"});
  CHECK(warnings[1] == Holds{"crushed"});
}

TEST_CASE_FIXTURE(Program, "a bad sweep is refused by name") {
  CHECK(refusal(sweep + " --shard 4/3") == Holds{"--shard"});
  CHECK(refusal(sweep + " --vary bounce=0") == Holds{"bounce"});
  CHECK(refusal(sweep + " --vary sprng=1") == Holds{"'spring'"});
  CHECK(refusal(sweep + " --vary spring=1:2:0") == Holds{"spring=1:2:0"});
  CHECK(refusal(sweep + " --vary spring=1,-1") == Holds{"-1"});
}

TEST_CASE_FIXTURE(Program, "scenes lists and prints the files of the gallery") {
  const Words listed = lines_of(output("scenes"));
  CHECK(std::ssize(listed) ==
        std::distance(std::filesystem::directory_iterator(source_file("scenes")), {}));
  for (const std::string& line : listed) {
    const std::string name = split(line, ' ')[0];
    CHECK(output("scenes " + name) == read_file(source_file("scenes/" + name + ".toml")));
  }
}

}  // namespace
}  // namespace ballpit::testing
