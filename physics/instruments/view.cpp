#include "physics/instruments/view.hpp"

#include <algorithm>

#include "physics/instruments/gauge_keys.hpp"
#include "physics/schema/key_path.hpp"
#include "physics/schema/kinds.hpp"

namespace ballpit {
namespace {

Field place_key(std::string_view name, std::string_view help) {
  return {.name = name,
          .help = help,
          .quantity = quantities::length,
          .allowed = {-limits::coordinate, limits::coordinate},
          .required = true};
}

Field frames_key(std::string_view name, std::string_view help, double least) {
  return {.name = name,
          .help = help,
          .quantity = quantities::time,
          .allowed = {least, 1e15},
          .slider = {least, 120}};
}

void check_entry(const Probe& probe, const View& view) {
  gauge_of(probe).check();
  if (view.probe(probe.title()) != &probe)
    throw Error("two probes are named " + quote(probe.title()) + "; give each its own name");
  if (!probe.against.empty()) view.needed_probe(probe.against);
}

void check_entry(const Reference& reference, const View& view) {
  view.needed_probe(reference.probe);
  if (reference.points.size() < 2) throw Error("a reference needs two points or more");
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

std::string Probe::title() const {
  return name.empty() ? words_for(take) + gauge_of(*this).name() : name;
}

Quantity Probe::quantity() const {
  return take == Take::period ? quantities::time : gauge_of(*this).info().quantity;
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

template <>
const Schema& schema_of<Display>() {
  static const Schema schema{
      "view",
      {bind<&Display::si>({.name = "si", .help = "Show metres, seconds and kilograms."}),
       bind<&Display::speed>({.name = "speed",
                              .help = "How fast it plays, in multiples of 60 frames a second.",
                              .allowed = {0.001, 1000},
                              .slider = {0.05, 16},
                              .logarithmic = true}),
       bind<&Display::stop>(frames_key("stop", "Playing pauses here.", 1)),
       bind<&Display::coloring>({.name = "coloring", .help = "What the balls' colours show."}),
       bind<&Display::velocity>({.name = "velocity", .help = "An arrow for each ball's velocity."}),
       bind<&Display::momentum>({.name = "momentum", .help = "An arrow for each ball's momentum."}),
       bind<&Display::force_chains>(
           {.name = "force_chains", .help = "A line through each contact, by its force."}),
       bind<&Display::tension>(
           {.name = "tension", .help = "Colour each link by its pull or push."}),
       bind<&Display::trails>({.name = "trails", .help = "Where each ball has lately been."}),
       bind<&Display::spin>({.name = "spin", .help = "A mark that turns with each ball."}),
       bind<&Display::grid>({.name = "grid", .help = "A grid with a scale."}),
       bind<&Display::centre_of_mass>(
           {.name = "centre_of_mass", .help = "A cross at the balls' centre of mass."}),
       bind<&Display::ledger>({.name = "ledger", .help = "Plot where the energy is."}),
       bind<&Display::speeds>(
           {.name = "speeds", .help = "Plot the balls' speeds beside Maxwell's curve."}),
       bind<&Display::density>(
           {.name = "density", .help = "Plot the balls' heights beside the exponential."}),
       bind<&Display::ghost>(
           {.name = "ghost", .help = "KEY=VALUE for a second run, shown beside this one."}),
       bind<&Display::ghost_name>({.name = "ghost_name", .help = "What to call that run."}),
       bind<&Display::name>({.name = "name", .help = "What to call this run beside it."})}};
  return schema;
}

template <>
const Schema& schema_of<Probe>() {
  static const GaugeKeys<Probe> keys;
  static const Schema schema{
      "probe",
      {bind<&Probe::name>({.name = "name", .help = "For its legend and its column."}), keys.ball,
       keys.segment, keys.arc, keys.link, keys.range, keys.measure, keys.only,
       bind<&Probe::smooth>(frames_key("smooth", "Take a running mean over this time.", 1)),
       keys.take,
       bind<&Probe::against>({.name = "against", .help = "Another probe, in place of time."}),
       bind<&Probe::plot>({.name = "plot", .help = "The title of the plot that it goes in."})}};
  return schema;
}

template <>
const Schema& schema_of<Reference>() {
  static const Schema schema{
      "reference",
      {bind<&Reference::name>({.name = "name", .help = "For the legend."}),
       bind<&Reference::probe>(
           {.name = "probe", .help = "The probe that it is drawn beside.", .required = true})}};
  return schema;
}

template <>
const Schema& schema_of<Slider>() {
  const auto end = [](std::string_view name, std::string_view help) {
    return Field{
        .name = name, .help = help, .quantity = quantities::of_subject, .allowed = {-1e300, 1e300}};
  };
  static const Schema schema{
      "slider",
      {bind<&Slider::key>(
           {.name = "key", .help = "A path, such as ball.0.mass.", .required = true}),
       bind<&Slider::name>({.name = "name", .help = "Its label."}),
       bind<&Slider::min>(end("min", "Its left end.")),
       bind<&Slider::max>(end("max", "Its right end."))}};
  return schema;
}

template <>
const Schema& schema_of<Mark>() {
  static const Schema schema{
      "mark",
      {bind<&Mark::ball>(
           {.name = "ball", .help = "The ball's id.", .allowed = {0, no_id - 1}, .required = true}),
       bind<&Mark::label>({.name = "label", .help = "Words that follow the ball."}),
       bind<&Mark::path>({.name = "path", .help = "Draw all of its path."}),
       bind<&Mark::strobe>(
           frames_key("strobe", "Leave its outline at this interval; 0 for never.", 0))}};
  return schema;
}

template <>
const Schema& schema_of<Label>() {
  static const Schema schema{
      "label",
      {bind<&Label::x>(place_key("x", "Distance of its middle from the left wall.")),
       bind<&Label::y>(place_key("y", "Distance of its middle from the ceiling.")),
       bind<&Label::text>({.name = "text", .help = "What it says.", .required = true})}};
  return schema;
}

template <>
const Schema& schema_of<Ruler>() {
  static const Schema schema{"ruler",
                             {bind<&Ruler::from>(place_key("from", "Where it starts.")),
                              bind<&Ruler::to>(place_key("to", "Where it ends."))}};
  return schema;
}

}  // namespace ballpit
