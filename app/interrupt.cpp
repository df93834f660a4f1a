#include "app/interrupt.hpp"

#include <atomic>
#include <csignal>

namespace ballpit::app {
namespace {

std::atomic<int> caught_signal = 0;

}  // namespace

void catch_interrupts() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(number, [](int signal) { caught_signal = signal; }) == SIG_IGN &&
        number == SIGHUP) {
      static_cast<void>(std::signal(number, SIG_IGN));  // under nohup
    }
  }
  for (const int number : {SIGPIPE, SIGXFSZ}) static_cast<void>(std::signal(number, SIG_IGN));
}

bool interrupted() { return caught_signal != 0; }
int interrupted_status() { return 128 + caught_signal; }

}  // namespace ballpit::app
