// Each query spends its time in one operator, whose whole output decides a small answer.
#pragma once

#include <array>

namespace qe::tools::bench {

struct OperatorQuery {
  const char* name;
  const char* sql;  // {} stands for ten less than the number of rows.
};

inline constexpr auto kOperatorQueries = std::to_array<OperatorQuery>({
    {"few groups",
     "SELECT channel, COUNT(*), SUM(amount), MAX(quantity) FROM sales GROUP BY channel"},
    {"many groups",
     "SELECT COUNT(*), SUM(n * n), MAX(total) FROM\n"
     "  (SELECT customer, COUNT(*) AS n, SUM(amount) AS total FROM sales GROUP BY customer) g"},
    {"many groups, two keys",
     "SELECT COUNT(*), SUM(n * n), MAX(total) FROM (SELECT account, channel,\n"
     "  COUNT(*) AS n, SUM(amount) AS total FROM sales GROUP BY account, channel) g"},
    {"short string keys",
     "SELECT COUNT(*), SUM(n * n), MAX(total) FROM\n"
     "  (SELECT code, COUNT(*) AS n, SUM(amount) AS total FROM sales GROUP BY code) g"},
    {"long string keys",
     "SELECT COUNT(*), SUM(n * n), MAX(total) FROM\n"
     "  (SELECT page, COUNT(*) AS n, SUM(amount) AS total FROM sales GROUP BY page) g"},
    {"DISTINCT",
     "SELECT COUNT(*), SUM(product), SUM(quantity) FROM\n"
     "  (SELECT DISTINCT product, quantity FROM sales) d"},
    {"COUNT(DISTINCT)", "SELECT channel, COUNT(DISTINCT customer) FROM sales GROUP BY channel"},
    {"join, small build",
     "SELECT COUNT(*), SUM(s.quantity * t.weight) FROM sales s JOIN stores t ON s.store = t.id"},
    {"join, large build",
     "SELECT COUNT(*), SUM(s.quantity * c.weight)\n"
     "FROM sales s JOIN customers c ON s.customer = c.id"},
    {"join, sparse keys",
     "SELECT COUNT(*), SUM(s.quantity * c.weight)\n"
     "FROM sales s JOIN customers c ON s.account = c.account"},
    {"NOT IN",
     "SELECT COUNT(*), SUM(quantity) FROM sales\n"
     "WHERE customer NOT IN (SELECT id FROM customers WHERE weight < 50)"},
    // With a LIMIT, a planner would choose its top-N operator.
    {"sort, numbers", "SELECT id, amount FROM sales ORDER BY amount, id OFFSET {}"},
    {"sort, strings", "SELECT id, page FROM sales ORDER BY page, id OFFSET {}"},
    {"top-N", "SELECT id, amount, code FROM sales ORDER BY amount DESC, id LIMIT 100"},
    {"ranking window",
     "SELECT SUM(CAST(place AS BIGINT) * quantity) FROM (SELECT quantity,\n"
     "  RANK() OVER (PARTITION BY store ORDER BY amount) AS place FROM sales) w"},
    {"sliding sum",
     "SELECT SUM(recent * quantity) FROM (SELECT quantity, SUM(quantity) OVER (PARTITION BY\n"
     "  channel ORDER BY id ROWS BETWEEN 99 PRECEDING AND CURRENT ROW) AS recent FROM sales) w"},
    {"sliding maximum",
     "SELECT SUM(highest - amount) FROM (SELECT amount, MAX(amount) OVER\n"
     "  (ORDER BY id ROWS BETWEEN 50 PRECEDING AND 50 FOLLOWING) AS highest FROM sales) w"},
    {"DOUBLE sum", "SELECT SUM(price), SUM(price * quantity) FROM sales"},
    {"DOUBLE sums, grouped", "SELECT store, SUM(price), AVG(price) FROM sales GROUP BY store"},
    {"star join",
     "SELECT t.category, d.category AS season, COUNT(*), SUM(s.quantity * p.weight)\n"
     "FROM sales s JOIN stores t ON s.store = t.id JOIN days d ON s.day_id = d.id\n"
     "  JOIN products p ON s.product = p.id JOIN customers c ON s.customer = c.id\n"
     "WHERE d.weight < 50 AND p.weight < 40 AND c.category IN ('amber', 'cedar', 'grove')\n"
     "GROUP BY t.category, d.category"},
    {"median and deviation",
     "SELECT COUNT(*), SUM(middle), SUM(spread) FROM (SELECT MEDIAN(price) AS middle,\n"
     "  STDDEV(price) AS spread FROM sales GROUP BY store, channel) g"},
    {"correlation",
     "SELECT COUNT(*), SUM(r * r) FROM\n"
     "  (SELECT CORR(price, quantity) AS r FROM sales GROUP BY store, channel) g"},
    {"six keys",
     "SELECT COUNT(*), SUM(n * n), MAX(total) FROM (SELECT COUNT(*) AS n, SUM(amount) AS total\n"
     "  FROM sales GROUP BY code, page, channel, store, day_id, product) g"},
    {"storing a wide join",
     "CREATE OR REPLACE TABLE wide AS SELECT s.*, p.weight, p.category, p.account AS supplier\n"
     "FROM sales s JOIN products p ON s.product = p.id;\n"
     "SELECT COUNT(*), SUM(weight * quantity), MAX(category) FROM wide"},
});

}  // namespace qe::tools::bench
