// The frame of a page of charts. It has no script and loads nothing, so it works offline, and its
// policy tells the browser to allow neither.
#pragma once

#include <string>
#include <string_view>

namespace qe::tools {

// Any text as HTML that shows it. Every label and query passes through here.
std::string Escaped(std::string_view text);

// A paragraph of small print, from plain text.
std::string Remark(std::string_view text);

// `title` is plain text, and `body` is HTML.
std::string HtmlPage(std::string_view title, std::string_view body);

}  // namespace qe::tools
