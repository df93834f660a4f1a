#include "app/interrupt.hpp"

#include <atomic>
#include <csignal>
#include <cstdlib>

namespace ballpit::app {
namespace {

std::atomic<int> caught_signal = 0;
std::atomic<std::chrono::steady_clock::time_point> caught_at;
std::atomic<bool> exits_at_once = false;

void on_signal(int number) {
  if (exits_at_once) std::_Exit(128 + number);
  if (caught_signal != 0) return;
  caught_at = std::chrono::steady_clock::now();  // clock_gettime() is safe in a handler
  caught_signal = number;
}

void handle_signals(bool exit_at_once) {
  exits_at_once = exit_at_once;
  struct sigaction action {};  // without SA_RESTART, so that a blocked call returns
  action.sa_handler = on_signal;
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction before {};
    sigaction(number, nullptr, &before);
    const bool under_nohup = number == SIGHUP && before.sa_handler == SIG_IGN;
    if (!under_nohup) sigaction(number, &action, nullptr);
  }
  for (const int number : {SIGPIPE, SIGXFSZ}) static_cast<void>(std::signal(number, SIG_IGN));
}

}  // namespace

void exit_on_interrupt() {
  handle_signals(/*exit_at_once=*/true);
  if (interrupted()) throw Interrupted();
}

void catch_interrupts() { handle_signals(/*exit_at_once=*/false); }

bool interrupted() { return caught_signal != 0; }

bool interrupted_for(std::chrono::seconds time) {
  return interrupted() && std::chrono::steady_clock::now() - caught_at.load() >= time;
}

int interrupted_status() { return 128 + caught_signal; }

}  // namespace ballpit::app
