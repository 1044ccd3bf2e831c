#include "tools/chart/page.h"

#include "absl/strings/str_replace.h"

#include "engine/base/text.h"

namespace qe::tools {
namespace {

constexpr std::string_view kChartPageHead = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
  :root { color-scheme: light dark; --faint: #8883; --dim: #777; }
  body { font: 15px/1.45 system-ui, sans-serif; max-width: 72rem; margin: 1rem auto; padding: 0 1rem; }
  h1 { font-size: 1.3rem; overflow-wrap: anywhere; }
  h2 { font-size: 1.05rem; margin: 1.6rem 0 .3rem; overflow-wrap: anywhere; }
  .query, .name { font-family: ui-monospace, monospace; white-space: pre-wrap; overflow-wrap: anywhere; }
  .note { color: var(--dim); font-size: 13px; margin: .3rem 0; }
  mark { white-space: nowrap; }
  table { border-collapse: collapse; font-size: 13px; width: 100%; }
  th { color: var(--dim); font-weight: normal; text-align: left; vertical-align: bottom; }
  th, td { padding: .1rem .4rem; }
  td { border-top: 1px solid var(--faint); }
  tr:hover td { background: var(--faint); }
  .number { font-variant-numeric: tabular-nums; text-align: right; white-space: nowrap; }
  .bars { width: 40%; }
  .lanes { table-layout: fixed; }
  .lanes th.number { width: 7%; }
  .lane { padding: 0 1.5rem; width: 54%; }
  svg { display: block; overflow: visible; width: 100%; }
  text { fill: var(--dim); font-size: 12px; }
  .grid { fill: none; stroke: var(--faint); }
  .series path { fill: none; stroke: currentColor; stroke-width: 1.6; stroke-linecap: round; stroke-linejoin: round; }
  .series .dots { stroke-width: 5; }
  .series .infinite { fill: currentColor; stroke: none; }
  .series.other { opacity: .45; }
  .series:hover { opacity: 1; }
  .series:hover .line { stroke-width: 3.5; }
  rect { fill: currentColor; }
  .key { background: currentColor; display: inline-block; height: .8em; margin: 0 .4em; width: .8em; }
  .pending { color: #e6b229; } .firing { color: #d63a3a; } .old { color: #7d8aa0; } .other { color: #999; }
  .c0 { color: #3574d4; } .c1 { color: #e8801a; } .c2 { color: #2e9e4f; } .c3 { color: #d63a3a; }
  .c4 { color: #9160cf; } .c5 { color: #17a8b8; } .c6 { color: #db62b0; } .c7 { color: #a3a312; }
  .c8 { color: #9c6444; } .c9 { color: #56648c; }
</style>
)";

}  // namespace

std::string Escaped(std::string_view text) {
  return absl::StrReplaceAll(Joined(SplitLines(text), "\n", Printable),
                             {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}});
}

std::string Remark(std::string_view text) {
  return "<p class=\"note\">" + Escaped(text) + "</p>\n";
}

std::string HtmlPage(std::string_view title, std::string_view body) {
  return std::string(kChartPageHead) + "<title>" + Escaped(title) + "</title>\n<body>\n" +
         std::string(body) + "</body>\n</html>\n";
}

}  // namespace qe::tools
