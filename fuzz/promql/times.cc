// Times and durations. They lie at multiples of the scrape interval, or a millisecond beside them,
// so that samples fall on both sides of each window's edges.
#include "engine/types/metric_text.h"
#include "fuzz/promql/writer.h"

namespace qe::fuzz {

int64_t PromqlWriter::Intervals(size_t least, size_t most) {
  return data_.interval * static_cast<int64_t>(entropy_.Between(least, most));
}

int64_t PromqlWriter::Nudge() {
  if (!entropy_.Percent(25)) return 0;
  return entropy_.Pick(std::array<int64_t, 5>{1, -1, 1, -1, data_.interval / 3});
}

int64_t PromqlWriter::Time() {
  const int64_t scrape = Intervals(2, data_.scrapes - 1);
  // Where that scrape grows too old.
  const int64_t later = entropy_.Percent(6) ? lookback_ : 0;
  return scrape + later + Nudge();
}

std::string PromqlWriter::Eval(bool is_range) {
  if (!is_range) return Cat({"eval instant at ", FormatSeconds(Time()), " "});
  int64_t step = entropy_.Pick(std::array{data_.interval, data_.interval, 2 * data_.interval,
                                          data_.interval / 2, 5 * data_.interval});
  step += Nudge();
  int64_t start = Time();
  if (entropy_.Percent(40)) start -= Intervals(1, 4);
  auto steps = static_cast<int64_t>(entropy_.Between(0, 6));
  // The engine sums eight windows side by side, and cuts a long range into tiles.
  if (entropy_.Percent(12)) {
    step = data_.interval / 3;
    steps = static_cast<int64_t>(entropy_.Between(7, 20));
  }
  if (entropy_.Below(400) == 399) {
    step = data_.interval / 25;
    steps = static_cast<int64_t>(entropy_.Between(250, 300));
  }
  const int64_t end = start + steps * step + (entropy_.Percent(20) ? step - 1 : 0);
  return Cat({"eval range from ", FormatSeconds(start), " to ", FormatSeconds(end), " step ",
              FormatDuration(step), " "});
}

// Writes a duration of at least half of `millis`, in parentheses if it is arithmetic.
std::string PromqlWriter::Duration(int64_t millis) {
  std::string plain = FormatDuration(millis);
  if (!entropy_.Percent(20)) return plain;
  switch (entropy_.Below(7)) {
    case 0: return Cat({"(", FormatDuration(2 * millis), " / 2)"});
    case 1:
      return Cat({"(", plain, entropy_.OneOf({" + step()", " + range() % 7", " * 1.5"}), ")"});
    case 2: return Cat({"max_of(", plain, ", ", entropy_.OneOf({"step()", "range()", "1m"}), ")"});
    case 3: return Cat({"min_of(", plain, ", 2 ^ 12)"});
    case 4: return Cat({"(-1ms + ", plain, " - -0.0015)"});
    default: return FormatSeconds(millis);
  }
}

std::string PromqlWriter::Window() {
  const int64_t whole = entropy_.Percent(8) ? data_.interval : Intervals(2, 6);
  return Duration(whole + Nudge());
}

std::string PromqlWriter::SubqueryStep() {
  const int64_t whole = entropy_.Percent(20) ? data_.interval / 2 : Intervals(1, 2);
  return Duration(whole + Nudge());
}

std::string PromqlWriter::Modifiers() {
  std::string offset;
  std::string at;
  if (entropy_.Percent(18)) {
    const int64_t whole = Intervals(1, 2);
    offset = Cat({" offset ", entropy_.Percent(35) ? "-" : "", Duration(whole + Nudge())});
  }
  if (entropy_.Percent(10))
    at = " @ " +
         (entropy_.Percent(50) ? entropy_.OneOf({"start()", "end()"}) : FormatSeconds(Time()));
  return entropy_.Percent(50) ? at + offset : offset + at;
}

}  // namespace qe::fuzz
