#include "app/window/window.hpp"

#include <filesystem>

#include "app/interrupt.hpp"
#include "app/platform/platform.hpp"

namespace ballpit::app {
namespace {

using namespace std::chrono_literals;

constexpr auto physics_budget = 30ms;  // a turn; keeps the panel alive when physics cannot keep up
constexpr auto settling_time = 600ms;  // after input; lets tooltips and dialogs finish appearing

}  // namespace

Window::Window(const WindowOptions& options, const SceneOptions& scene_options)
    : session_(options, scene_options, ui::room_for_box(screen_.size(), screen_.scale()), canvas_) {
  platform::attach(*this);
}

void Window::nudge() {
  SDL_Event event{};
  event.type = SDL_USEREVENT;
  SDL_PushEvent(&event);
}

bool Window::is_at_rest() const {
  return session_.is_idle() && Clock::now() - last_input_ > settling_time;
}

bool Window::wait() {
  if (screen_.is_hidden() || is_at_rest()) {
    const bool goes_on = platform::await_input();
    last_turn_ = Clock::now();
    if (!goes_on) return false;
  }
  platform::hold_until(next_turn_);
  const auto period =
      std::chrono::duration_cast<Clock::duration>(Session::Seconds(screen_.refresh_period()));
  next_turn_ = std::max(next_turn_ + period, Clock::now());
  return true;
}

void Window::receive(const SDL_Event& event) {
  last_input_ = Clock::now();
  if (shortcuts_.is_echo_of_shortcut(event)) return;
  // The interface moves the focus itself, where ImGui would go only from one text box to the next.
  const bool is_tab = event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_TAB;
  if (!is_tab) screen_.pass_to_imgui(as_on_us_keyboard(event));
  if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_SHOWN)
    last_turn_ = last_input_;  // a hidden tab has had no turns, and owes no frames for that time
  if (event.type == SDL_RENDER_DEVICE_RESET) {
    screen_.renew_renderer();
    screen_.upload(canvas_);
    thumbnails_serial_ = 0;
  }
  if (event.type == SDL_QUIT) input_.requests.emplace_back(ui::ask::Quit{});
  if (event.type == SDL_DROPFILE) {
    input_.requests.emplace_back(ui::ask::Open{event.drop.file});
    SDL_free(event.drop.file);
  }
  if (auto key = shortcuts_.name(event)) input_.keys.push_back(std::move(*key));
}

ui::Lab::Input Window::gather_input() {
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    receive(event);
    // One press a turn, so that ImGui sees each however fast they come.
    if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP || event.type == SDL_MOUSEBUTTONDOWN ||
        event.type == SDL_MOUSEBUTTONUP)
      break;
  }
  return std::exchange(input_, {});
}

bool Window::turn() {
  if (!wait()) return true;
  ui::Lab::Input input = gather_input();
  if (screen_.is_hidden()) {
    if (input.requests.empty() && !input.ends_typing) return true;
    if (!input.requests.empty())
      SDL_RestoreWindow(screen_.window());  // it may have to ask about unsaved work
  }
  const ui::Status& status = session_.status();
  const ui::Preferences preferences = status.preferences;
  screen_.begin_frame(preferences.light, preferences.text_size);
  for (ui::Request& request : lab_.show(status, std::move(input)))
    session_.submit(std::move(request));
  ImGui::Render();
  platform::show_controls(lab_.controls());
  platform::show_keyboard(ImGui::GetIO().WantTextInput);

  const Clock::time_point now = Clock::now();
  session_.set_stage(ui::room_for_box(screen_.size(), screen_.scale(preferences.text_size)),
                     ui::needs_contacts(status.view.display));
  session_.advance(now - std::exchange(last_turn_, now), physics_budget);
  const bool is_heard = !preferences.muted && platform::may_make_sound();
  speaker_.play(std::span(status.knocks).first(is_heard ? status.knocks.size() : 0));
  if (platform::turn_is_seen()) draw();
  screen_.set_title((status.unsaved ? "* " : "") + status.title + " - Ballpit");
  return !session_.has_quit();
}

void Window::draw() {
  ui::Stage& stage = lab_.stage();
  if (stage.paint(session_.status(), screen_.density(), canvas_)) {
    screen_.upload(canvas_);
    last_input_ = last_turn_;  // the panel has yet to show this
  }
  const ui::Thumbnails& thumbnails = lab_.thumbnails();
  if (std::exchange(thumbnails_serial_, thumbnails.serial()) != thumbnails.serial()) {
    screen_.upload_thumbnails(thumbnails.sheet());
    last_input_ = last_turn_;  // more may be on the way
  }
  const std::vector<ui::Control>& controls = lab_.controls().in_reach();
  // A turn that only the clock has brought seldom changes anything: a notice goes, a caret blinks.
  if (is_at_rest() && controls == drawn_ && !ImGui::GetIO().WantTextInput) return;
  drawn_ = controls;
  screen_.present(stage.area());
}

int window_command(const WindowOptions& options, const SceneOptions& scene_options) {
  // A mistake in the name or file matters more than a missing display. A pipe reads only once.
  std::error_code ignored;
  std::exception_ptr mistake;
  try {
    if (!std::filesystem::is_other(options.scene, ignored))
      load_scene_for(options.scene, scene_options);
  } catch (const Error& error) {
    if (!preview_could_mend(error, options.scene, scene_options)) throw;
    mistake = std::current_exception();
  }
  WindowOptions with_state = options;
  with_state.state_folder = usual_state_folder();
  std::shared_ptr<Window> window;
  try {
    window = std::make_shared<Window>(with_state, scene_options);
  } catch (const Error&) {
    std::rethrow_exception(mistake ? mistake : std::current_exception());
  }
  catch_interrupts();
  platform::run_loop([window] {
    const bool is_last = interrupted();
    if (is_last) window->end_typing();
    const bool goes_on = window->turn() && !is_last;
    if (!goes_on) window->keep_work();
    return goes_on;
  });
  return interrupted() ? interrupted_status() : 0;
}

}  // namespace ballpit::app
