// What appears over the window: help, the gallery, files, questions about unsaved work, notices.
#pragma once

#include <functional>

#include "ui/dialogs/file_browser.hpp"
#include "ui/dialogs/table_questions.hpp"
#include "ui/draw/thumbnails.hpp"
#include "ui/request.hpp"
#include "ui/status.hpp"
#include "ui/widgets/widgets.hpp"

namespace ballpit::ui {

class Dialogs {
 public:
  void help() { open_ = Dialog::help; }
  void gallery() { open_ = Dialog::gallery; }
  void open_file();
  void save(const Status& status, Requests& requests);
  void save_as();
  void save_test();
  void save_page();
  /// The request's path is the name to suggest.
  void export_file(ask::Export request);
  /// Holds back a request that would lose unsaved work, until the user has said what to do.
  void ask_before(Request request);

  [[nodiscard]] bool is_open() const { return open_ != Dialog::none; }
  [[nodiscard]] bool shows_help() const { return open_ == Dialog::help; }
  [[nodiscard]] const Thumbnails& thumbnails() const { return thumbnails_; }
  void close();

  /// Returns a held request once it may go ahead.
  std::optional<Request> show(const Status& status, Area stage, Requests& requests);

 private:
  enum class Dialog : std::uint8_t { none, help, gallery, unsaved, file, table };
  using RequestForPath = std::function<Request(std::string path)>;

  void browse(RequestForPath request_for, FileBrowser::Purpose purpose);
  void show_browser(const Host& host, Requests& requests);
  void show_help(const Host& host, Requests& requests);
  std::optional<Request> show_unsaved(const Status& status, Requests& requests);
  [[nodiscard]] float width() const;
  void show_notice(const Notice& notice, Area stage);

  Dialog open_ = Dialog::none;
  FileBrowser browser_;
  TableQuestions table_questions_;
  int table_serial_ = 0;
  Thumbnails thumbnails_;
  RequestForPath request_for_;
  std::optional<Request> held_;
  int notice_serial_ = 0;
  double notice_ends_ = 0;
};

}  // namespace ballpit::ui
