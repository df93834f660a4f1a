#include "ballpit/instruments/view.hpp"

#include <algorithm>
#include <numbers>
#include <set>

#include "ballpit/schema/key_path.hpp"
#include "ballpit/schema/kinds.hpp"
#include "physics/instruments/signal_keys.hpp"

namespace ballpit {
namespace {

constexpr Number frames_from(double least) {
  return {quantities::time, {least, 1e15}, {least, 120}};
}

void refuse_circle(const Probe& probe, const View& view) {
  std::set<const Probe*> seen;
  for (std::vector<const Probe*> waiting{&probe}; !waiting.empty();) {
    const Probe& next = *waiting.back();
    waiting.pop_back();
    const Formula formula(next.formula);
    for (const Formula::Name& name : formula.names()) {
      const Probe* const other = view.other_probe(name.text, next);
      if (other == &probe)
        throw Error("the formulas of " + quote(probe.title()) + " and " + quote(next.title()) +
                    " need each other");
      if (other != nullptr && !other->formula.empty() && seen.insert(other).second)
        waiting.push_back(other);
    }
  }
}

void check_entry(const Probe& probe, const View& view) {
  if (view.probe(probe.title()) != &probe)
    throw Error("two probes are named " + quote(probe.title()) + "; give each its own name");
  if (!probe.against.empty()) view.needed_probe(probe.against);
  if (!probe.formula.empty()) refuse_circle(probe, view);
  static_cast<void>(probe.empty_trace(0));
}

void check_entry(const Reference& reference, const View& view) {
  view.needed_probe(reference.probe);
  if (!reference.formula.empty() && !reference.points.empty())
    throw Error("a reference has points or a formula, not both");
  if (reference.formula.empty() && reference.points.size() < 2)
    throw Error("a reference needs two points or more");
}

void check_entry(const Slider& slider, const View& /*view*/) {
  const Field& field = *KeyPath(slider.key).field;
  if (field.type != FieldType::number && field.type != FieldType::whole)
    throw Error(slider.key + " is not a number, so it cannot have a slider");
  for (const auto& end : {slider.min, slider.max}) {
    if (end) field.check_number(*end);
  }
  if (!(slider.min.value_or(field.slider.min) < slider.max.value_or(field.slider.max)))
    throw Error("this slider needs a min and a greater max");
}

void check_entry(const auto& /*entry*/, const View& /*view*/) {}

}  // namespace

Trace Probe::empty_trace(std::int64_t first_frame) const {
  Trace fresh = new_trace(first_frame, smooth);
  Trace saved = fresh;
  return saved.resume(measure, so_far) && saved.begin() == last_kept(first_frame) ? saved : fresh;
}

Quantity Slider::quantity() const { return KeyPath(key).field->quantity; }

const Probe* View::probe(std::string_view title) const {
  const auto found = std::ranges::find(probes, title, &Probe::title);
  return found == probes.end() ? nullptr : &*found;
}

const Probe& View::needed_probe(std::string_view title) const {
  if (const Probe* const found = probe(title)) return *found;
  std::vector<std::string> titles(probes.size());
  std::ranges::transform(probes, titles.begin(), &Probe::title);
  throw Error("there is no probe " + quote(title) + "; " +
              suggest(title, {titles.begin(), titles.end()}));
}

double View::in_formulas(const Quantity& quantity) const {
  if (quantity == quantities::angle) return std::numbers::pi / 180;
  if (!units) return 1;
  return quantity.plain == quantity.si ? size_in_si(quantity.si)
                                       : Scale{*units, true}.factor(quantity);
}

std::pair<Quantity, Quantity> View::axes_of(const Probe& probe) const {
  return {probe.against.empty() ? quantities::time : needed_probe(probe.against).quantity(),
          probe.quantity()};
}

std::optional<Assignment> View::ghost_setting(bool demands_units) const {
  const std::string_view text = display.ghost;
  if (text.empty()) return std::nullopt;
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos)
    throw Error("ghost must be KEY=VALUE, as in \"gravity=1.62 m/s2\"");
  const KeyPath path(text.substr(0, text.find_first_of(" =")));
  return Assignment{path.text(), path.read(text.substr(equals + 1), scale().units, demands_units)};
}

void View::check() const {
  blame<Display>(0, [&] { check_fields(display), static_cast<void>(ghost_setting()); });
  for_each_list(*this, [&]<class Entry>(const std::vector<Entry>& list) {
    const std::size_t most = std::is_same_v<Entry, Slider> ? most_sliders : most_of_each;
    for (std::size_t i = 0; i < list.size(); ++i) {
      blame<Entry>(i, [&] {
        if (i == most) {
          throw Error("a scene can have up to " + std::to_string(most) + " " +
                      std::string(schema_of<Entry>().name) + "s");
        }
        check_entry(list[i], *this);
      });
    }
  });
}

Schema describe(const Display& /*display*/) {
  return {
      "view",
      {key<&Display::si>("si", "Show metres, seconds and kilograms."),
       key<&Display::speed>("speed", "How fast it plays, in multiples of 60 frames a second.",
                            {{}, {0.001, 1000}, {0.05, 16}, true}),
       or_formula(key<&Display::stop>("stop", "Playing pauses here.", frames_from(1))),
       key<&Display::coloring>("coloring", "What the balls' colours show."),
       key<&Display::velocity>("velocity", "An arrow for each ball's velocity."),
       key<&Display::momentum>("momentum", "An arrow for each ball's momentum."),
       key<&Display::force_chains>("force_chains", "A line through each contact, by its force."),
       key<&Display::tension>("tension", "Colour each link by its pull or push."),
       key<&Display::trails>("trails", "Where each ball has lately been."),
       key<&Display::spin>("spin", "A mark that turns with each ball."),
       key<&Display::grid>("grid", "A grid with a scale."),
       key<&Display::centre_of_mass>("centre_of_mass", "A cross at the balls' centre of mass."),
       key<&Display::forces>("forces", "A free-body diagram for each of a few balls."),
       key<&Display::energy_bars>("energy_bars", "A bar for each kind of energy."),
       key<&Display::ledger>("ledger", "Plot where the energy is."),
       key<&Display::speeds>("speeds", "Plot the balls' speeds beside Maxwell's curve."),
       key<&Display::density>("density", "Plot the balls' heights beside the exponential."),
       key<&Display::ghost>("ghost", "KEY=VALUE for a second run, shown beside this one."),
       key<&Display::ghost_name>("ghost_name", "What to call that run."),
       key<&Display::name>("name", "What to call this run beside it.")}};
}

Schema describe(const Probe& /*probe*/) {
  return {"probe",
          {key<&Probe::name>("name", "For its legend and its column."), signal_keys<Probe>(),
           key<&Signal::formula, Probe>("formula", "In place of a measure."),
           key<&Signal::unit, Probe>("unit", "Of that formula."),
           key<&Probe::smooth>("smooth", "Take a running mean over this time.", frames_from(1)),
           key<&Probe::against>("against", "Another probe, in place of time."),
           key<&Probe::plot>("plot", "The title of the plot that it goes in.")}};
}

Schema describe(const Reference& /*reference*/) {
  return {"reference",
          {key<&Reference::name>("name", "For the legend."),
           needed(key<&Reference::probe>("probe", "The probe that it is drawn beside.")),
           key<&Reference::formula>("formula", "In place of points.")}};
}

Schema describe(const Slider& /*slider*/) {
  return {"slider",
          {needed(key<&Slider::key>("key", "A path, such as ball.0.mass.")),
           key<&Slider::name>("name", "Its label."),
           key<&Slider::min>("min", "Its left end.", numbers::of_subject),
           key<&Slider::max>("max", "Its right end.", numbers::of_subject)}};
}

Schema describe(const Mark& /*mark*/) {
  return {"mark",
          {needed(ball_key<&Mark::ball>("ball", "The ball's id.")),
           key<&Mark::label>("label", "Words that follow the ball."),
           key<&Mark::path>("path", "Draw all of its path."),
           key<&Mark::strobe>("strobe", "Leave its outline at this interval; 0 for never.",
                              frames_from(0)),
           key<&Mark::cue>("cue", "A drag shoots it with a cue, at up to this speed; 0 for no cue.",
                           {quantities::speed, {0, 1e6}, {0, 40}})}};
}

Schema describe(const Label& /*label*/) {
  return {"label", {centre_keys<Label>(), needed(key<&Label::text>("text", "What it says."))}};
}

Schema describe(const Ruler& /*ruler*/) {
  return {"ruler",
          {needed(place_key<&Ruler::from>("from", "Where it starts.")),
           needed(place_key<&Ruler::to>("to", "Where it ends."))}};
}

}  // namespace ballpit
