-- Making lists, taking them apart, and searching them.
-- docs/reference/test-tools.md says how the values were confirmed.
-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | messages-only | %check
-- RUN: %exit 1 qe-run --keep-going --verify %s > %t 2>&1
-- RUN: qe-parse %s > %t.tree
-- RUN: qe-parse --emit text %s | qe-parse | diff %t.tree -

CREATE TABLE l AS FROM (VALUES (1, [3, 1, 2, 1]), (2, []), (3, NULL), (4, [NULL, 300, -300])) v (n, l);

-- Confirmed on DuckDB.
SELECT n, l[1] a, l[-1] b, l[0] c, l[9] d, l[2:3] e, l[:-2] f, l[2:] g, l[4:1:-2] h, len(l) i FROM l;
--      CHECK:n,a,b,c,d,e,f,g,h,i
-- CHECK-NEXT:1,3,1,,,"[1, 2]","[3, 1, 2]","[1, 2, 1]","[1, 1]",4
-- CHECK-NEXT:2,,,,,[],[],[],[],0
-- CHECK-NEXT:3,,,,,,,,,
-- CHECK-NEXT:4,,-300,,,"[300, -300]","[NULL, 300]","[300, -300]","[-300, NULL]",3

-- Confirmed on DataFusion.
SELECT array_element(l, n) a, array_extract(l, 2) b, array_slice(l, 2, 9) c, array_pop_front(l) d,
  array_pop_back(l) e, array_reverse(l) f, array_length(l) g, cardinality(l) h, empty(l) i,
  array_empty(l) j, array_any_value(l) k, array_compact(l) m FROM l;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c,d,e,f,g,h,i,j,k,m
-- CHECK-NEXT:3,1,"[1, 2, 1]","[1, 2, 1]","[3, 1, 2]","[1, 2, 1, 3]",4,4,false,false,3,"[3, 1, 2, 1]"
-- CHECK-NEXT:,,[],[],[],[],0,0,true,true,,[]
-- CHECK-NEXT:,,,,,,,,,,,
-- CHECK-NEXT:,300,"[300, -300]","[300, -300]","[NULL, 300]","[-300, 300, NULL]",3,3,false,false,300,"[300, -300]"

-- Confirmed on DuckDB.
SELECT list_first(l) a, list_last(l) b, list_count(l) c, list_unique(l) d FROM l;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c,d
-- CHECK-NEXT:3,1,4,3
-- CHECK-NEXT:,,0,0
-- CHECK-NEXT:,,,
-- CHECK-NEXT:,-300,2,2

-- qe alone has these spellings, of the functions just above.
SELECT array_count([1, NULL]) a, array_unique([1, 1, NULL]) b, array_value(1, 2) c, array(1, 2) d,
  array_first([7, 8]) e, array_last([7, 8]) f;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c,d,e,f
-- CHECK-NEXT:1,1,"[1, 2]","[1, 2]",7,8

-- Confirmed on DataFusion.
SELECT make_array(1, NULL) a, make_list('x') b, ARRAY[[1], []] c, array_append(l, n) d,
  array_push_back(l, 0) e, array_prepend(n, l) f, array_push_front(0, l) g, array_concat(l, [n], l) h,
  array_cat(l, [7]) i FROM l;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c,d,e,f,g,h,i
-- CHECK-NEXT:"[1, NULL]",[x],"{{\[\[}}1], []]","[3, 1, 2, 1, 1]","[3, 1, 2, 1, 0]","[1, 3, 1, 2, 1]","[0, 3, 1, 2, 1]","[3, 1, 2, 1, 1, 3, 1, 2, 1]","[3, 1, 2, 1, 7]"
-- CHECK-NEXT:"[1, NULL]",[x],"{{\[\[}}1], []]",[2],[0],[2],[0],[2],[7]
-- CHECK-NEXT:"[1, NULL]",[x],"{{\[\[}}1], []]",[3],[0],[3],[0],[3],[7]
-- CHECK-NEXT:"[1, NULL]",[x],"{{\[\[}}1], []]","[NULL, 300, -300, 4]","[NULL, 300, -300, 0]","[4, NULL, 300, -300]","[0, NULL, 300, -300]","[NULL, 300, -300, 4, NULL, 300, -300]","[NULL, 300, -300, 7]"

-- Confirmed on DataFusion.
SELECT array_repeat('a', 2) a, array_repeat(1, -1) b, array_resize([1, 2], 3, 9) c, array_resize([1, 2], 1) d,
  flatten([[1], NULL, [2, 3]]) e, array_dims([[1, 2, 3], [4, 5, 6]]) f, array_ndims([[1]]) g,
  array_length([[1, 2, 3]], 2) h, cardinality([[1, 2], [3]]) i, arrays_zip([1, 2], ['a']) j,
  list_zip([1], [2]) k, [1] || [2] m, [1] || 2 n, 0 || [1] o;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c,d,e,f,g,h,i,j,k,m,n,o
-- CHECK-NEXT:"[a, a]",[],"[1, 2, 9]",[1],"[1, 2, 3]","[2, 3]",2,3,3,"{{\[\{}}1: 1, 2: a}, {1: 2, 2: NULL}]","{{\[\{}}1: 1, 2: 2}]","[1, 2]","[1, 2]","[0, 1]"

-- qe alone has this spelling.
SELECT array_zip([1], [2]) a;
-- CHECK-EMPTY:
-- CHECK-NEXT:a
-- CHECK-NEXT:"{{\[\{}}1: 1, 2: 2}]"

-- Confirmed on DataFusion.
SELECT range(3) a, range(1, 7, 3) b, generate_series(3, 1, -1) c, generate_series(2) d, range(2, 1) e,
  range(DATE '2024-01-01', DATE '2024-01-03', INTERVAL '1 day') f;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c,d,e,f
-- CHECK-NEXT:"[0, 1, 2]","[1, 4]","[3, 2, 1]","[0, 1, 2]",[],"[2024-01-01, 2024-01-02]"

-- Each month counts from the start, so qe differs on purpose from peers that end on March 29.
SELECT generate_series(DATE '2024-01-31', DATE '2024-03-31', INTERVAL '1 month') a;
-- CHECK-EMPTY:
-- CHECK-NEXT:a
-- CHECK-NEXT:"[2024-01-31, 2024-02-29, 2024-03-31]"

-- Confirmed on DataFusion.
SELECT array_has(l, 1) a, array_contains(l, 300) b, array_has_all(l, [1, 2]) c, array_has_any(l, [2, 300]) d,
  arrays_overlap(l, [5]) e, l @> [3] f, [1] <@ l g, array_position(l, 1) h, array_indexof(l, 1, 3) i,
  array_positions(l, 1) j FROM l WHERE n IN (1, 4);
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c,d,e,f,g,h,i,j
-- CHECK-NEXT:true,false,true,true,false,true,true,2,4,"[2, 4]"
-- CHECK-NEXT:false,true,false,true,false,false,false,,,[]

-- Confirmed on DataFusion.
SELECT array_remove(l, 1) a, array_remove_n(l, 1, 2) b, array_remove_all(l, 1) c, array_replace(l, 1, 0) d,
  array_replace_n(l, 1, 0, 2) e, array_replace_all(l, 1, 0) f, array_distinct(l) g, array_union(l, [9, 3]) h,
  array_intersect(l, [1, 300]) i, array_except(l, [1, 300]) j FROM l;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c,d,e,f,g,h,i,j
-- CHECK-NEXT:"[3, 2, 1]","[3, 2]","[3, 2]","[3, 0, 2, 1]","[3, 0, 2, 0]","[3, 0, 2, 0]","[3, 1, 2]","[3, 1, 2, 9]",[1],"[3, 2]"
-- CHECK-NEXT:[],[],[],[],[],[],[],"[9, 3]",[],[]
-- CHECK-NEXT:,,,,,,,,,
-- CHECK-NEXT:"[NULL, 300, -300]","[NULL, 300, -300]","[NULL, 300, -300]","[NULL, 300, -300]","[NULL, 300, -300]","[NULL, 300, -300]","[NULL, 300, -300]","[NULL, 300, -300, 9, 3]",[300],"[NULL, -300]"

-- Confirmed on DataFusion.
SELECT array_sort(l) a, array_sort(l, 'DESC') b, array_sort(l, 'ASC', 'NULLS LAST') c, array_min(l) d, array_max(l) e FROM l;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c,d,e
-- CHECK-NEXT:"[1, 1, 2, 3]","[3, 2, 1, 1]","[1, 1, 2, 3]",1,3
-- CHECK-NEXT:[],[],[],,
-- CHECK-NEXT:,,,,
-- CHECK-NEXT:"[NULL, -300, 300]","[NULL, 300, -300]","[-300, 300, NULL]",-300,300

-- Confirmed on DuckDB.
SELECT array_reverse_sort(l) a, list_sum(l) b, list_avg(l) c, list_product(l) d, contains(l, 2) e, l && [2] f FROM l;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c,d,e,f
-- CHECK-NEXT:"[3, 2, 1, 1]",7,1.75,6.0,true,true
-- CHECK-NEXT:[],,,,false,false
-- CHECK-NEXT:,,,,,
-- CHECK-NEXT:"[300, -300, NULL]",0,0.0,-90000.0,false,false

-- qe alone has these spellings. The values follow from those above, and from OR and AND.
SELECT array_sum([1.5, 2.25]) a, array_avg([1, 2]) b, array_product([2, 3]) c, array_any([NULL, TRUE]) d,
  array_any([NULL, FALSE]) e, array_all([NULL, FALSE]) f, array_all([]) g, array_scale([1, NULL], 2) h;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c,d,e,f,g,h
-- CHECK-NEXT:3.75,1.5,6.0,true,,false,true,"[2.0, NULL]"

-- Confirmed on DataFusion.
SELECT array_distance([0, 3], [4, 0]) a, inner_product([1, 2], [3, 4]) b, dot_product([1], [2]) c,
  cosine_distance([1, 0], [0, 1]) d, array_normalize([3, 4]) e, array_distance([1], [NULL]) f;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c,d,e,f
-- CHECK-NEXT:5.0,11.0,2.0,1.0,"[0.6, 0.8]",

-- Confirmed on DuckDB.
SELECT array_dot_product([1, 2]::DOUBLE[2], [3, 4]::DOUBLE[2]) a, array_inner_product([1]::DOUBLE[1], [3]::DOUBLE[1]) b,
  array_cosine_distance([1, 0]::DOUBLE[2], [-1, 0]::DOUBLE[2]) c;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c
-- CHECK-NEXT:11.0,3.0,2.0

-- Confirmed on DuckDB.
SELECT array_transform(l, lambda x: x * n) a, array_filter(l, lambda x, i: x > 1 OR i = 1) b,
  array_apply(l, lambda x: list_transform([1, 2], lambda y: x + y)) c, apply(l, lambda x: x IS NULL) d FROM l;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c,d
-- CHECK-NEXT:"[3, 1, 2, 1]","[3, 2]","{{\[\[}}4, 5], [2, 3], [3, 4], [2, 3]]","[false, false, false, false]"
-- CHECK-NEXT:[],[],[],[]
-- CHECK-NEXT:,,,
-- CHECK-NEXT:"[NULL, 1200, -1200]","[NULL, 300]","{{\[\[}}NULL, NULL], [301, 302], [-299, -298]]","[true, false, false]"

-- qe alone has these spellings. The values are those of ANY and ALL below.
SELECT array_any_match(l, x -> x > 2) a, array_all_match(l, x -> x > -999) b, transform(l, x -> -x) c FROM l;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c
-- CHECK-NEXT:true,true,"[-3, -1, -2, -1]"
-- CHECK-NEXT:false,true,[]
-- CHECK-NEXT:,,
-- CHECK-NEXT:true,,"[NULL, -300, 300]"

-- Confirmed on DuckDB.
SELECT 2 < ANY (l) a, -999 < ALL (l) b, 7 = ANY (l) c FROM l WHERE n <> 3;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c
-- CHECK-NEXT:true,true,false
-- CHECK-NEXT:false,true,false
-- CHECK-NEXT:true,,

-- Confirmed on DuckDB.
SELECT string_split('a,b,,c', ',') a, str_split('', ',') b, split('aé', '') c, string_split_regex('a1b22c', '\d+') d,
  regexp_split_to_array('ab', '') e, array_to_string([1, NULL, 2], '-') f, 'hello'[2] g, 'hello'[2:-2] h;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c,d,e,f,g,h
-- CHECK-NEXT:"[a, b, '', c]",[''],"[a, é]","[a, b, c]","[a, b]",1-2,e,ell

-- Confirmed on DataFusion.
SELECT string_to_array('a,x,b', ',', 'x') a, string_to_list('', ',') b, string_to_array('ab', NULL) c,
  array_join([[1, NULL], [2]], '+', '?') d;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c,d
-- CHECK-NEXT:"[a, NULL, b]",[],"[a, b]",1+?+2

-- Items are compared as values are anywhere: -0.0 is 0.0, and 24 hours are a day. Confirmed on DuckDB.
SELECT [0e0] = [-0e0] a, list_contains([-0e0], 0e0) b, [INTERVAL '24 hours'] = [INTERVAL '1 day'] c,
  [1, NULL] = [1, NULL] d, [1, 2] < [1, NULL] e, [1] < [1, -5] f, ['a', 'b'] < ['ab'] g, [-257] < [-256] h;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c,d,e,f,g,h
-- CHECK-NEXT:true,true,true,true,true,true,true,true

-- Confirmed on DuckDB.
SELECT n, unnest(l) AS item FROM l;
-- CHECK-EMPTY:
-- CHECK-NEXT:n,item
-- CHECK-NEXT:1,3
-- CHECK-NEXT:1,1
-- CHECK-NEXT:1,2
-- CHECK-NEXT:1,1
-- CHECK-NEXT:4,
-- CHECK-NEXT:4,300
-- CHECK-NEXT:4,-300

-- Each of these fails.
SELECT array_distance([1], [1, 2]);
-- CHECK-NEXT:runtime error: the lists must have the same length
SELECT array_slice([1], 1, 1, 0);
-- CHECK-NEXT:runtime error: the function is not defined for these arguments
SELECT range(100000000);
-- CHECK-NEXT:runtime error: this function makes lists of at most 16777216 items
SELECT array_sum([9223372036854775807, 1]);
-- CHECK-NEXT:runtime error: BIGINT overflow
SELECT array_transform([1, 0], x -> 1 / x);
-- CHECK-NEXT:runtime error: division by zero
SELECT [1, 'a'];
-- CHECK-NEXT:bind error: cannot apply make_array to BIGINT and VARCHAR
SELECT [1] = ['a'];
-- CHECK-NEXT:bind error: cannot compare BIGINT[] and VARCHAR[]
SELECT array_transform([1], x -> (SELECT x));
-- CHECK-NEXT:bind error: unknown column 'x'
SELECT array_transform([1], 2);
-- CHECK-NEXT:bind error: expected a lambda, such as x -> x + 1, or (x, position) -> x * position
SELECT CAST(['1', 'x'] AS BIGINT[]);
-- CHECK-NEXT:runtime error: cannot read some text in this value as part of BIGINT[]
