// Ctrl+C works whatever the program is waiting for.
#include <fmt/format.h>

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "tests/support/program.hpp"

namespace ballpit::testing {
namespace {

class Interrupting : public Program {
 public:
  Interrupting() { REQUIRE(mkfifo((*this / "pipe").c_str(), 0600) == 0); }

  /// Presses Ctrl+C once the program listens for it, and is waiting or well into its work.
  [[nodiscard]] int status_after_ctrl_c(const std::string& arguments, Words wrapper = {}) const {
    const pid_t process = start(command(arguments, std::move(wrapper)));
    soon([&] { return has_ended(process) || catches_sigint(process); });
    soon([&] { return has_ended(process) || is_under_way(process); });
    kill(process, SIGINT);
    if (!soon([&] { return has_ended(process); })) kill(process, SIGKILL);
    return finish(process).status;
  }

 private:
  /// The limit is only there to turn a hang into a failure.
  template <class Condition>
  static bool soon(Condition holds) {
    for (int turn = 0; turn < 1500 && !holds(); ++turn)
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    return holds();
  }

  static bool is_under_way(pid_t process) {
    constexpr int enough_ticks = 20;  // of processor time
    const Words stat = split(read_file(fmt::format("/proc/{}/stat", process)), ' ');
    return stat.at(2) == "S" || std::stoi(stat.at(13)) >= enough_ticks;
  }

  static bool has_ended(pid_t process) {
    siginfo_t info{};
    waitid(P_PID, static_cast<id_t>(process), &info, WEXITED | WNOHANG | WNOWAIT);
    return info.si_pid != 0;
  }

  static bool catches_sigint(pid_t process) {
    const std::string status = read_file("/proc/" + std::to_string(process) + "/status");
    const auto caught = std::stoull(status.substr(status.find("SigCgt:") + 7), nullptr, 16);
    return status.starts_with("Name:\tballpit") && (caught >> (SIGINT - 1) & 1) != 0;
  }
};

TEST_CASE_FIXTURE(Interrupting, "Ctrl+C ends the wait for a named pipe's other end") {
  for (const std::string arguments :
       {"run drop --frames 1 --state a.csv --stats pipe", "check drop --junit pipe",
        "run pipe --frames 1", "check pipe --junit a.xml", "sweep pipe --frames 1 --vary seed=1"}) {
    INFO(arguments);
    CHECK(status_after_ctrl_c(arguments) == 130);
    CHECK(files() == Words{"pipe"});
  }
}

TEST_CASE_FIXTURE(Interrupting, "Ctrl+C gives up on a stalled pipe and keeps the other rows") {
  const int reader = open((*this / "pipe").c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  CHECK(status_after_ctrl_c("run drop --frames 1e9 --stats pipe --events a.csv") == 130);
  REQUIRE(files() == Words{"a.csv", "pipe"});
  CHECK(read("a.csv").starts_with("time,"));
  std::string rows(1 << 21, '\0');
  rows.resize(
      static_cast<std::size_t>(std::max<ssize_t>(::read(reader, rows.data(), rows.size()), 0)));
  CHECK(rows.ends_with('\n'));

  const Words into_pipe{"sh", "-c", R"(exec "$0" "$@" >pipe 2>&1)"};
  CHECK(status_after_ctrl_c("run classic --frames 1e9 --trajectory -", into_pipe) == 130);
  CHECK(status_after_ctrl_c("sweep drop --frames 0 --vary seed=1:1e5:1e5 --jobs 2", into_pipe) ==
        130);
  std::filesystem::create_symlink("pipe", *this / "a.gif");
  CHECK(status_after_ctrl_c("run classic --frames 1e9 --video a.gif") == 130);
  close(reader);
}

TEST_CASE_FIXTURE(Interrupting, "Ctrl+C leaves a film that plays") {
  CHECK(status_after_ctrl_c("run drop --frames 1e9 --video a.mp4 --size 64x36") == 130);
  CHECK(run({"ffprobe", "a.mp4"}).status == 0);
}

TEST_CASE_FIXTURE(Interrupting, "Ctrl+C is heard among the edits of one frame") {
  for (const std::string frame : {"0", "1"}) {
    std::string scene = "[[fill]]\ncount = 20000\nr = 1\n";
    for (int edit = 0; edit < 10'000; ++edit)
      scene +=
          "[[edit]]\nframe = " + frame + "\nset = { gravity = 0." + std::to_string(edit) + " }\n";
    write("edits" + frame + ".toml", scene);
    CHECK(status_after_ctrl_c("sweep edits" + frame + ".toml --frames " + frame +
                              " --vary seed=1") == 130);
    CHECK(lines_of(read("../out")).size() <= 1);
  }
  CHECK(status_after_ctrl_c("run edits1.toml --frames 1 --stats -") == 130);
  CHECK(lines_of(read("../out")).size() <= 2);
}

}  // namespace
}  // namespace ballpit::testing
