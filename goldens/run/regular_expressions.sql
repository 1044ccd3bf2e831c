-- The rows here were confirmed on DataFusion 55.
-- RUN: %engines qe-run --format csv %s | %check

-- A group is named or numbered, with or without braces.
SELECT regexp_replace('Ada Lovelace', '(?P<given>\w+) (?<family>\w+)', '$family, ${given}.') AS named,
       regexp_replace('0123456789AB', '(.)(.)(.)(.)(.)(.)(.)(.)(.)(.)(.)(.)', '$12 \11 ${1}2') AS numbered;
--      CHECK:named,numbered
-- CHECK-NEXT:"Lovelace, Ada.",B A 02

-- A name takes all the letters after it. A group that is absent or unmatched is empty.
SELECT regexp_replace('ab', '(a)(x)?', '[$1st|${1}st|\1st|$2|$3|${none}|\\1]') AS groups;
-- CHECK-EMPTY:
-- CHECK-NEXT:groups
-- CHECK-NEXT:"[|ast|ast||||a]b"

-- Any other dollar sign or backslash stands for itself.
SELECT regexp_replace('ab', 'a', '$$0 $ $é \n ${0') AS plain;
-- CHECK-EMPTY:
-- CHECK-NEXT:plain
-- CHECK-NEXT:$0 $ $é \n ${0b

-- Classes cover Unicode, inside brackets too.
SELECT regexp_replace(s, '\W', '', 'g') AS word, regexp_replace(s, '[^\W\d]+', 'L', 'g') AS letters,
       regexp_count(s, '\s') AS spaces, s ~ '^[\w\W]+\d$' AS ends_in_digit
FROM (VALUES ('Zoë, 42'), ('Zoe, 42'), ('東京' || chr(12288) || '→٣')) v(s);
-- CHECK-EMPTY:
-- CHECK-NEXT:word,letters,spaces,ends_in_digit
-- CHECK-NEXT:Zoë42,"L, 42",1,true
-- CHECK-NEXT:Zoe42,"L, 42",1,true
-- CHECK-NEXT:東京٣,L　→٣,1,true
