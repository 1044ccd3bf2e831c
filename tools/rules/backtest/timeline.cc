#include "tools/rules/backtest/timeline.h"

#include <algorithm>
#include <map>

#include "engine/base/text.h"
#include "engine/io/promql_table.h"
#include "engine/types/metric_text.h"
#include "tools/chart/axes.h"
#include "tools/chart/page.h"
#include "tools/rules/backtest/comparison.h"

namespace qe::alerting {
namespace {

using tools::Escaped;

// These keep the page small enough for a browser. The other formats list everything.
constexpr size_t kMaxLanesOfAlert = 100;
constexpr size_t kMaxBarsInLane = 500;

constexpr double kLaneWidth = 700;
constexpr double kBarHeight = 14;

struct Lane {
  std::vector<const Firing*> firings;
  std::vector<const Firing*> old_firings;
  std::map<std::string_view, size_t> changes;  // How many there are of each kind.
};

using Lanes = std::map<Labels, Lane>;

class Timeline {
 public:
  Timeline(const Timetable& timetable, bool compares)
      : end_(timetable.end),
        axis_(timetable.start, timetable.end, 0, kLaneWidth),
        compares_(compares) {}

  std::string Section(const std::string& alert, const Lanes& lanes) const {
    // The lanes that changed, and then those that fired longest, matter most.
    std::vector<const Lanes::value_type*> shown;
    for (const auto& lane : lanes) shown.push_back(&lane);
    std::ranges::stable_sort(shown, std::greater(), [&](const auto* lane) {
      return std::pair(!lane->second.changes.empty(), TimeFiring(lane->second));
    });
    shown.resize(std::min(shown.size(), kMaxLanesOfAlert));
    std::string html = fmt::format(
        "<h2>{}</h2>\n<table class=\"lanes\">\n<tr><th>Labels</th><th class=\"lane\">"
        "<svg viewBox=\"0 0 {} 30\">{}</svg></th><th class=\"number\">Firings</th>"
        "<th class=\"number\">In all</th></tr>\n",
        Escaped(alert), kLaneWidth, axis_.Labels(11));
    for (const auto* lane : shown) html += Row(lane->first, lane->second);
    html += "</table>\n";
    if (shown.size() < lanes.size())
      html += tools::Remark(
          fmt::format("{} more sets of labels are not drawn.", lanes.size() - shown.size()));
    return html;
  }

 private:
  int64_t TimeFiring(const Lane& lane) const {
    int64_t total = 0;
    for (const Firing* firing : lane.firings) total += firing->until.value_or(end_) - firing->from;
    return total;
  }

  std::string Row(const Labels& labels, const Lane& lane) const {
    const double height = (compares_ ? 2 : 1) * (kBarHeight + 2) + 2;
    const std::string changes = Joined(lane.changes, ", ", [](const auto& kind) {
      return fmt::format("{} {}", kind.second, kind.first);
    });
    return fmt::format(
        "<tr><td class=\"name\">{}{}</td><td class=\"lane\"><svg viewBox=\"0 0 {} {}\">{}{}{}</svg>"
        "</td><td class=\"number\">{}</td><td class=\"number\">{}</td></tr>\n",
        Escaped(FormatLabels(labels)), changes.empty() ? "" : " <mark>" + changes + "</mark>",
        kLaneWidth, height, axis_.Grid(0, height), Bars(lane.firings, "firing", 2),
        Bars(lane.old_firings, "old", kBarHeight + 4), lane.firings.size(),
        FormatDuration(TimeFiring(lane)));
  }

  std::string Bar(int64_t from, int64_t until, std::string_view kind, double top,
                  const std::string& tip) const {
    return fmt::format(
        R"(<rect class="{}" x="{:.1f}" y="{}" width="{:.1f}" height="{}"><title>{}</title></rect>)",
        kind, axis_.X(from), top, std::max(axis_.X(until) - axis_.X(from), 1.0), kBarHeight, tip);
  }

  std::string Bars(const std::vector<const Firing*>& firings, std::string_view kind,
                   double top) const {
    std::string svg;
    for (size_t i = 0; i < firings.size(); ++i) {
      const Firing& first = *firings[i];
      // In a crowded lane, firings that are less than a pixel apart become one bar.
      const size_t begin = i;
      while (firings.size() > kMaxBarsInLane && i + 1 < firings.size() &&
             axis_.X(firings[i + 1]->from) - axis_.X(firings[i]->until.value_or(end_)) < 1)
        ++i;
      const std::optional<int64_t> until = firings[i]->until;
      if (first.pending_since < first.from) {
        svg += Bar(first.pending_since, first.from, "pending", top,
                   "Pending since " + FormatInstant(first.pending_since));
      }
      svg += Bar(first.from, until.value_or(end_), kind, top,
                 fmt::format("{} from {} until {}",
                             i > begin ? fmt::format("{} firings", i - begin + 1) : "Firing",
                             FormatInstant(first.from), until ? FormatInstant(*until) : "the end"));
    }
    return svg;
  }

  int64_t end_;
  tools::TimeAxis axis_;
  bool compares_;
};

}  // namespace

std::string TimelinePage(const std::string& title, const Timetable& timetable,
                         const Backtest& backtest, const Backtest* old) {
  std::map<std::string, Lanes> alerts;
  for (const Firing& firing : backtest.firings)
    alerts[firing.alert][firing.labels].firings.push_back(&firing);
  std::string summary = fmt::format("From {} to {}. Firings: {}.", FormatInstant(timetable.start),
                                    FormatInstant(timetable.end), backtest.firings.size());
  if (old != nullptr) {
    for (const Firing& firing : old->firings)
      alerts[firing.alert][firing.labels].old_firings.push_back(&firing);
    const std::vector<FiringChange> changes = CompareFirings(old->firings, backtest.firings);
    for (const FiringChange& change : changes)
      ++alerts[change.either().alert][change.either().labels].changes[change.kind()];
    summary +=
        fmt::format(" With the old rules: {}. Changes: {}.", old->firings.size(), changes.size());
  }
  std::string body = tools::Remark(summary);
  body += fmt::format(
      R"(<p class="note"><i class="key pending"></i>Pending <i class="key firing"></i>Firing {}</p>)",
      old != nullptr ? R"(<i class="key old"></i>Firing with the old rules)" : "");
  for (const Error& failure : backtest.failures)
    body += "<p><mark>" + Escaped(failure.what()) + "</mark></p>\n";
  const Timeline timeline(timetable, old != nullptr);
  for (const auto& [alert, lanes] : alerts) body += timeline.Section(alert, lanes);
  std::vector<std::string> silent = backtest.alert_names;
  std::erase_if(silent, [&](const std::string& name) { return alerts.contains(name); });
  if (!silent.empty()) body += "<h2>Never fired</h2>\n" + tools::Remark(Joined(silent, ", "));
  return tools::HtmlPage(title, "<h1>" + Escaped(title) + "</h1>\n" + body);
}

}  // namespace qe::alerting
