#include "ui/tools/tool_panel.hpp"

#include "ui/panels/panels.hpp"
#include "ui/widgets/aim.hpp"

namespace ballpit::ui {
namespace {

class OptionList {
 public:
  OptionList(ToolOptions& options, const Settings& world) : options_(options), world_(world) {}

  void show(Tool tool) {
    show_own(tool);
    if (tool != Tool::paint && tool != Tool::erase && tool != Tool::push && tool != Tool::label)
      show_snapping();
  }

 private:
  void show_own(Tool tool) {
    switch (tool) {
      case Tool::grab:
      case Tool::ruler:
      case Tool::label:
        return;
      case Tool::ball:
        return show_balls(options_.balls);
      case Tool::paint:
        size("brush", "How much it covers.", options_.brush_radius);
        return show_balls(options_.balls);
      case Tool::erase:
        return size("size", "The radius of the eraser.", options_.eraser_radius);
      case Tool::peg:
        return size("size", "The radius of a new peg.", options_.balls.r);
      case Tool::link:
        return show_link();
      case Tool::emitter:
        key(options_.emitter, "rate");
        key(options_.emitter, "limit");
        return show_balls(options_.emitter);
      case Tool::range:
        checkbox("Drain", options_.drain, "Take out every ball that enters.");
        return;
      case Tool::field:
        return show_field();
      case Tool::push:
        size("brush", "How much it covers.", options_.brush_radius);
        checkbox("Pull", options_.pull, "Draw the balls in.");
        return;
      default:
        return show_walls(tool);
    }
  }

  void show_balls(Emitter& recipe) {
    size("size", "The radius of new balls.", recipe.r);
    key(recipe, "mass");
    if (const std::optional<Aim> aim = edit_aim({recipe.vx, recipe.vy})) {
      const Vec2 velocity = aim->applied_to({recipe.vx, recipe.vy});
      recipe.vx = velocity.x;
      recipe.vy = velocity.y;
    }
    key(recipe, "vx",
        {.shape = Row::Shape::left,
         .label = "vx, " + shown_name(schema_of<Emitter>().field("vy"))});
    key(recipe, "vy", {.shape = Row::Shape::right});
    for (const char* name : {"spread", "color"}) key(recipe, name);
    material(recipe);
    const bool has_force = recipe.charge != 0 || recipe.push != Vec2{};
    if (!fold("Charge, push", has_force ? "set" : "none", "Of the balls that you add next.", false))
      return;
    for (const char* name : {"charge", "push_x", "push_y"})
      key(recipe, name, {.standard = Value(0.0)});
  }

  void show_field() {
    const float width = share_of_row(2);
    for (std::size_t i = 0; i < field_kinds.size(); ++i) {
      if (i % 2 == 1) ImGui::SameLine();
      if (button(field_kinds[i].name, field_kinds[i].help, {width, options_.field_kind == i}))
        options_.field_kind = i;
    }
    checkbox("Round", options_.round_field, "Drag from its centre outward.");
    note("To set its strength, click its edge or its middle with Grab.");
  }

  void show_link() {
    const Field style{.name = "kind",
                      .help = "A rod keeps its length. A rope pulls and never pushes.",
                      .choices = {"rod", "spring", "rope"},
                      .type = FieldType::choice};
    const std::string now(style.choices[static_cast<std::size_t>(options_.link)]);
    if (const std::optional<Value> chosen = edit_row(style, now))
      options_.link = static_cast<LinkStyle>(
          std::ranges::find(style.choices, std::get<std::string>(*chosen)) - style.choices.begin());
    if (options_.link == LinkStyle::rope)
      number({.name = "spare",
              .help = "How much longer the rope is than its span, as a share.",
              .allowed = {0, 100},
              .slider = {0, 1}},
             options_.spare);
  }

  void show_walls(Tool tool) {
    if (tool == Tool::arc) checkbox("A whole ring", options_.ring, "Drag from its centre outward.");
    const bool is_open_arc = tool == Tool::arc && !options_.ring;
    if (is_open_arc) {
      number({.name = "sweep",
              .help = "How far round it goes, unless it runs on from a wall.",
              .quantity = quantities::angle,
              .allowed = {-359, 359},
              .slider = {10, 350}},
             options_.sweep);
    }
    if (tool == Tool::curve) {
      number({.name = "smooth",
              .help = "Wobbles shorter than this are ironed out.",
              .quantity = quantities::length,
              .allowed = {1, 1e4},
              .slider = {4, 60}},
             options_.smoothing);
    }
    if (is_open_arc || tool == Tool::curve)
      checkbox("Run on smoothly", options_.run_on, "From a wall's end, go on in its direction.");
    if (tool == Tool::wheel) {
      number({.name = "paddles",
              .help = "How many it has.",
              .allowed = {1, 100},
              .slider = {1, 12},
              .type = FieldType::whole},
             options_.paddles);
      number(schema_of<Segment>().field("spin"), options_.wheel_spin);
    }
    material(options_.wall);
  }

  void show_snapping() {
    Snapping& snapping = options_.snapping;
    note("Snap to");
    checkbox("ends", snapping.to_ends,
             "The ends of walls, and the sides of the box. Hold Ctrl to be free.");
    ImGui::SameLine();
    checkbox("angles", snapping.to_angles,
             "Steps of 15°, when you are near one. Hold Shift to keep to them.");
    ImGui::SameLine();
    checkbox("grid", snapping.to_grid, "The crossings of a grid (G).");
    if (snapping.to_grid) size("pitch", "The distance between the grid's lines.", snapping.pitch);
  }

  template <class Thing>
  void material(Thing& recipe) {
    std::string own;
    for (const Field& field : schema_of<Thing>().fields) {
      if (field.group == Group::material && field.get(&recipe) != Value{})
        own.append(own.empty() ? "" : ", ").append(field.name);
    }
    if (!fold("Made of", own.empty() ? "the world's" : own, "The material of what you add next.",
              false))
      return;
    for (const Field& field : schema_of<Thing>().fields) {
      if (field.group == Group::material)
        key(recipe, field.name, {.fallback = worlds_value(field, world_)});
    }
  }

  template <class Thing>
  static void key(Thing& recipe, std::string_view name, const Row& row = {}) {
    const Field& field = schema_of<Thing>().field(name);
    if (const auto value = edit_row(field, field.get(&recipe), row)) field.put(&recipe, *value);
  }

  static void size(const char* name, const char* help, double& value) {
    number({.name = name,
            .help = help,
            .quantity = quantities::length,
            .allowed = {0.01, 1e5},
            .slider = {2, 200},
            .logarithmic = true},
           value, {.saved_as = "r"});
  }

  static void number(const Field& field, double& number, const Row& row = {}) {
    if (const auto value = edit_row(field, number, row)) number = std::get<double>(*value);
  }

  ToolOptions& options_;
  const Settings& world_;
};

}  // namespace

void show_tool_options(PanelContext& context) {
  Tools& tools = context.stage.tools;
  ImGui::PushID("tool options");
  OptionList(tools.options, context.status.moment.scene.settings).show(tools.tool);
  show_annotations(tools.tool, context);
  ImGui::PopID();
}

}  // namespace ballpit::ui
