#include "python/native/session.h"

#include <algorithm>
#include <chrono>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "nanobind/stl/map.h"
#include "nanobind/stl/optional.h"
#include "nanobind/stl/pair.h"
#include "nanobind/stl/string.h"
#include "nanobind/stl/vector.h"

#include "engine/io/arrow/abi.h"
#include "engine/session/prepared_statement.h"
#include "engine/session/reports.h"
#include "engine/session/script.h"
#include "engine/sql/parsing/lexer.h"
#include "engine/storage/series_storage.h"
#include "engine/verify/verifier.h"
#include "python/native/capsules.h"
#include "python/native/failure.h"
#include "python/native/function.h"
#include "python/native/rows.h"

namespace qe::python {
namespace {

using RawParameters = std::map<std::string, std::pair<DataType, nb::object>>;
using Settings = std::vector<std::pair<std::string, std::string>>;

Parameters ParametersOf(const RawParameters& raw) {
  Parameters parameters;
  for (const auto& [name, typed] : raw)
    parameters[name] = {ValueOf(typed.second, typed.first), typed.first};
  return parameters;
}

template <typename Options>
Options OptionsOf(const Settings& settings) {
  return Checked(Guarded(nullptr, [&] {
    Options options;
    for (const auto& [name, value] : settings) options.Set(name, value);
    return options;
  }));
}

// Refuses a list of values that would not go where its writer meant, before any statement runs.
absl::Status CheckPositions(const std::vector<Source>& statements, const Parameters& parameters) {
  size_t given = 0;
  for (const auto& [name, value] : parameters) given = std::max(given, sql::ParameterNumber(name));
  if (given == 0) return absl::OkStatus();
  size_t used = 0;
  const Source* with_marks = nullptr;
  for (const Source& statement : statements) {
    const absl::Status status = Guarded(&statement, [&] {
      for (const sql::Token& token : sql::Tokenize(statement.text())) {
        if (token.kind != sql::TokenKind::kParameter) continue;
        used = std::max(used, sql::ParameterNumber(token.text));
        if (statement.text()[token.span.begin] != '?') continue;
        if (with_marks != nullptr && with_marks != &statement) {
          throw Error(ErrorCategory::kBind, "only one statement of a script can use ?", token.span,
                      "write $1, $2 and so on, or run the statements one by one");
        }
        with_marks = &statement;
      }
    });
    if (!status.ok()) return status;
  }
  return Guarded(nullptr, [&] {
    if (used < given)
      Fail(ErrorCategory::kBind, std::nullopt, "no parameter takes value number {}", used + 1);
  });
}

// One query, for the methods that look at it.
struct Subject {
  std::string text;
  Parameters parameters;
  bool is_promql;
};

class HeldSession {
 public:
  HeldSession(size_t threads, std::optional<size_t> memory_limit, std::optional<double> timeout,
              std::string temp_dir, std::string time_zone, bool reads_files, bool writes_files,
              bool has_experimental_promql) {
    options_.threads = threads;
    options_.time_zone = std::move(time_zone);
    options_.reads_files = reads_files;
    options_.writes_files = writes_files;
    options_.promql.features.experimental_functions = has_experimental_promql;
    options_.promql.features.fill_modifiers = has_experimental_promql;
    options_.on_note = [this](const Note& note) { notes_.push_back(note.Text()); };
    Budget& budget = options_.budget;
    if (memory_limit) budget.memory = memory_limit;
    if (timeout)
      budget.time =
          std::chrono::ceil<std::chrono::milliseconds>(std::chrono::duration<double>(*timeout));
    budget.temp_dir = std::move(temp_dir);
    budget.on_progress = [this](const Progress&) { HandleSignals(); };
    session_ = std::make_unique<Session>(options_);
    // A session keeps its constructor's failure for the next call.
    Checked(session_->Execute("").status());
  }

  // Returns the last query's rows, if there is one, and how many rows the statements changed.
  std::pair<std::optional<HeldRows>, std::optional<uint64_t>> Run(const std::string& script,
                                                                  const RawParameters& raw) {
    const Parameters parameters = ParametersOf(raw);
    std::optional<HeldRows> rows;
    std::optional<uint64_t> changed;
    Statement([&]() -> absl::Status {
      const std::vector<Source> statements = SplitScript("<sql>", script);
      if (absl::Status fits = CheckPositions(statements, parameters); !fits.ok()) return fits;
      for (const Source& statement : statements) {
        const auto query = session_->BindOrApply(statement, parameters);
        if (!query.ok()) return query.status();
        if (!session_->change().empty()) changed = changed.value_or(0) + session_->changed_rows();
        if (!*query) continue;
        absl::StatusOr<SpooledResult> result = session_->Spool(**query);
        if (!result.ok()) return result.status();
        rows = {std::make_shared<const SpooledResult>(*std::move(result))};
      }
      return absl::OkStatus();
    });
    return {rows, changed};
  }

  void Borrow(const std::string& name, const nb::capsule& capsule) {
    ArrowArrayStream* stream = StreamIn(capsule);
    Statement([&] { return session_->BorrowTable(name, stream); });
  }

  void AddFile(const std::string& name, const nb::bytes& path, const FileOptions& options) {
    session_->AddFile(name, {path.c_str(), path.size()}, options);
  }

  void AddSeries(const nb::bytes& path, const Settings& settings) {
    session_->AddSeries({path.c_str(), path.size()}, OptionsOf<SeriesOptions>(settings));
  }

  void AddFunction(const std::string& name, const std::vector<DataType>& parameters,
                   DataType result, nb::handle call) {
    Checked(session_->AddFunction(FunctionCalling(call, name, parameters, result)));
  }

  std::string SyntaxTree(const Subject& subject) {
    std::string tree;
    WithStatement(subject, [&](const PreparedStatement& statement) {
      tree = statement.SyntaxTree();
      return absl::OkStatus();
    });
    return tree;
  }

  std::string Stage(const Subject& subject, StageView view, bool with_header) {
    return OfQuery<std::string>(
        subject, [&](const Query& query) { return StageText(query, view, {}, with_header); });
  }

  std::string Explain(const Subject& subject, bool analyze, bool timing) {
    const ExplainOptions how{ExplainOptions::Format::kJson, analyze || timing, timing,
                             options_.threads};
    return OfQuery<std::string>(subject,
                                [&](const Query& query) { return ExplainReport(query, {}, how); });
  }

  nb::dict Verify(const Subject& subject) {
    const auto verdict = OfQuery<Verdict>(subject, [](const Query& query) {
      return Guarded(&query.source,
                     [&] { return Verifier().Verify(query.plan.root, query.tables, {}); });
    });
    nb::dict fields;
    fields["mismatch"] = verdict.mismatch ? nb::cast(verdict.mismatch->text) : nb::none();
    fields["gaps"] = verdict.gaps;
    fields["plans"] = verdict.plans.size();
    fields["paths"] = verdict.paths;
    fields["error"] = verdict.error;
    fields["summary"] = verdict.Summary();
    return fields;
  }

  void Cancel() { session_->Cancel(); }
  std::vector<std::string> TableNames() const { return session_->TableNames(); }
  std::vector<std::string> TakeNotes() { return std::exchange(notes_, {}); }

 private:
  // Python runs its signal handlers only when it is asked to. If one raises an exception, as that
  // of Ctrl-C does, the statement ends with it.
  void HandleSignals() {
    const nb::gil_scoped_acquire locked;
    if (PyErr_CheckSignals() == 0) return;
    interruption_.emplace();
    session_->Cancel();
    throw Stopped{"cancelled", true};
  }

  // Runs `work` without the GIL, as one statement: with one timeout, which Cancel ends.
  void Statement(absl::FunctionRef<absl::Status()> work) {
    absl::Status status;
    {
      const nb::gil_scoped_release released;
      try {
        const WatchedWork watched = session_->Watch();
        status = work();
      } catch (...) {
        status = StatusOfException(nullptr);
      }
    }
    if (interruption_) throw *std::exchange(interruption_, std::nullopt);
    Checked(status);
  }

  // A session has one language, so PromQL gets another, which shares this one's series.
  void WithStatement(const Subject& subject,
                     absl::FunctionRef<absl::Status(PreparedStatement&)> use) {
    Statement([&]() -> absl::Status {
      std::optional<Session> of_promql;
      if (subject.is_promql) {
        absl::StatusOr<SeriesStoragePtr> series = session_->Series();
        if (!series.ok()) return series.status();
        SessionOptions options = options_;
        options.language = Language::kPromql;
        of_promql.emplace(options).SetSeries(*std::move(series));
      }
      Session& session = of_promql ? *of_promql : *session_;
      absl::StatusOr<PreparedStatement> statement = session.Prepare(subject.text);
      return statement.ok() ? use(*statement) : statement.status();
    });
  }

  template <typename Made>
  Made OfQuery(const Subject& subject, absl::FunctionRef<absl::StatusOr<Made>(const Query&)> make) {
    absl::StatusOr<Made> made;
    WithStatement(subject, [&](PreparedStatement& statement) {
      for (const auto& [name, value] : subject.parameters) statement.Bind(name, value);
      const absl::StatusOr<Query> query = statement.BoundQuery();
      made = query.ok() ? make(*query) : query.status();
      return made.status();
    });
    return *std::move(made);
  }

  SessionOptions options_;
  std::vector<std::string> notes_;
  std::optional<nb::python_error> interruption_;
  std::unique_ptr<Session> session_;
};

}  // namespace

void DefineSession(nb::module_& module) {
  nb::enum_<StageView>(module, "Stage")
      .value("bound", StageView::kBound)
      .value("rewritten", StageView::kRewritten)
      .value("memo", StageView::kMemo)
      .value("canonical", StageView::kCanonical)
      .value("alternatives", StageView::kAlternatives)
      .value("best", StageView::kBest)
      .value("physical", StageView::kPhysical);
  nb::class_<FileOptions>(module, "FileOptions").def_static("of", OptionsOf<FileOptions>);
  nb::class_<Subject>(module, "Subject")
      .def("__init__",
           [](Subject* self, std::string text, const RawParameters& raw, bool is_promql) {
             new (self) Subject{std::move(text), ParametersOf(raw), is_promql};
           });
  nb::class_<HeldSession>(module, "Session")
      .def(nb::init<size_t, std::optional<size_t>, std::optional<double>, std::string, std::string,
                    bool, bool, bool>(),
           nb::arg(), nb::arg().none(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg(),
           nb::arg(), nb::arg())
      .def("run", &HeldSession::Run)
      .def("borrow", &HeldSession::Borrow)
      .def("add_file", &HeldSession::AddFile)
      .def("add_series", &HeldSession::AddSeries)
      .def("add_function", &HeldSession::AddFunction)
      .def("syntax_tree", &HeldSession::SyntaxTree)
      .def("stage", &HeldSession::Stage)
      .def("explain", &HeldSession::Explain)
      .def("verify", &HeldSession::Verify)
      .def("cancel", &HeldSession::Cancel)
      .def("table_names", &HeldSession::TableNames)
      .def("take_notes", &HeldSession::TakeNotes);
}

}  // namespace qe::python
