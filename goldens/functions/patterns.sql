-- LIKE and regular expressions.
-- docs/reference/test-tools.md says how the values were confirmed.
-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | messages-only | %check
-- RUN: %exit 1 qe-run --keep-going --verify %s > %t 2>&1

-- Confirmed on DataFusion.
SELECT *, s LIKE p, like(s, p), s NOT LIKE p, s ILIKE p
FROM (VALUES ('abc', 'a%'), ('abc', 'abc'), ('abc', 'ab'), ('abc', 'abcd'), ('abc', '%c'),
  ('abc', '%b%'), ('abc', '%x%'), ('abc', 'a_c'), ('abc', '___'), ('abc', '__'),
  ('abc', '____'), ('abc', '%'), ('abc', ''), ('abc', '%%'), ('abc', 'abc%'),
  ('abc', 'abc%%'), ('abc', 'abc_'), ('abc', 'A%'), ('abc', '%a'), ('abc', '_%_'),
  ('abc', 'a%b%c'), ('abc', '%b'), ('abc', 'b%'), ('', ''), ('', '%'), ('', '_'),
  ('é', '_'), ('é', '__'), ('日本語', '%_語'), ('éa', '%__a'), ('aab', '%ab'),
  ('abcabd', '%ab_d'), ('abcabd', '%abd'), ('mississippi', '%iss%ppi'), ('a%c', 'a\%c'),
  ('abc', 'a\%c'), ('a_c', 'a\_c'), ('abc', 'a\_c'), ('a\c', 'a\\c'), ('a\', 'a\'),
  (NULL, 'a%'), ('abc', NULL)) v (s, p);
--      CHECK:s,p,s LIKE p,"like(s, p)",s NOT LIKE p,s ILIKE p
-- CHECK-NEXT:abc,a%,true,true,false,true
-- CHECK-NEXT:abc,abc,true,true,false,true
-- CHECK-NEXT:abc,ab,false,false,true,false
-- CHECK-NEXT:abc,abcd,false,false,true,false
-- CHECK-NEXT:abc,%c,true,true,false,true
-- CHECK-NEXT:abc,%b%,true,true,false,true
-- CHECK-NEXT:abc,%x%,false,false,true,false
-- CHECK-NEXT:abc,a_c,true,true,false,true
-- CHECK-NEXT:abc,___,true,true,false,true
-- CHECK-NEXT:abc,__,false,false,true,false
-- CHECK-NEXT:abc,____,false,false,true,false
-- CHECK-NEXT:abc,%,true,true,false,true
-- CHECK-NEXT:abc,"",false,false,true,false
-- CHECK-NEXT:abc,%%,true,true,false,true
-- CHECK-NEXT:abc,abc%,true,true,false,true
-- CHECK-NEXT:abc,abc%%,true,true,false,true
-- CHECK-NEXT:abc,abc_,false,false,true,false
-- CHECK-NEXT:abc,A%,false,false,true,true
-- CHECK-NEXT:abc,%a,false,false,true,false
-- CHECK-NEXT:abc,_%_,true,true,false,true
-- CHECK-NEXT:abc,a%b%c,true,true,false,true
-- CHECK-NEXT:abc,%b,false,false,true,false
-- CHECK-NEXT:abc,b%,false,false,true,false
-- CHECK-NEXT:"","",true,true,false,true
-- CHECK-NEXT:"",%,true,true,false,true
-- CHECK-NEXT:"",_,false,false,true,false
-- CHECK-NEXT:é,_,true,true,false,true
-- CHECK-NEXT:é,__,false,false,true,false
-- CHECK-NEXT:日本語,%_語,true,true,false,true
-- CHECK-NEXT:éa,%__a,false,false,true,false
-- CHECK-NEXT:aab,%ab,true,true,false,true
-- CHECK-NEXT:abcabd,%ab_d,false,false,true,false
-- CHECK-NEXT:abcabd,%abd,true,true,false,true
-- CHECK-NEXT:mississippi,%iss%ppi,true,true,false,true
-- CHECK-NEXT:a%c,a\%c,true,true,false,true
-- CHECK-NEXT:abc,a\%c,false,false,true,false
-- CHECK-NEXT:a_c,a\_c,true,true,false,true
-- CHECK-NEXT:abc,a\_c,false,false,true,false
-- CHECK-NEXT:a\c,a\\c,true,true,false,true
-- CHECK-NEXT:a\,a\,true,true,false,true
-- CHECK-NEXT:,a%,,,,
-- CHECK-NEXT:abc,,,,,

-- Confirmed on PostgreSQL.
SELECT *, s LIKE p ESCAPE '#', s LIKE p ESCAPE ''
FROM (VALUES ('a%c', 'a#%c'), ('abc', 'a#%c'), ('a#c', 'a##c'), ('a\c', 'a\c'),
  ('a_', 'a#_'), ('ab', 'a#_'), ('abc', 'a%'), (NULL, 'a#%c'), ('a%c', NULL)) v (s, p);
-- CHECK-EMPTY:
-- CHECK-NEXT:s,p,s LIKE p ESCAPE '#',s LIKE p ESCAPE ''
-- CHECK-NEXT:a%c,a#%c,true,false
-- CHECK-NEXT:abc,a#%c,false,false
-- CHECK-NEXT:a#c,a##c,true,false
-- CHECK-NEXT:a\c,a\c,true,true
-- CHECK-NEXT:a_,a#_,true,false
-- CHECK-NEXT:ab,a#_,false,false
-- CHECK-NEXT:abc,a%,true,true
-- CHECK-NEXT:,a#%c,,
-- CHECK-NEXT:a%c,,,

-- Confirmed on DataFusion.
SELECT *, regexp_like(s, p), regexp_count(s, p), regexp_replace(s, p, '<>'),
  regexp_replace(s, p, '<>', 'g')
FROM (VALUES ('abcabc', 'b'), ('abc', '^b'), ('abc', 'c$'), ('abc', 'B'), ('', 'a*'),
  ('aaaa', 'aa'), ('a1b22', '\d+'), ('é٣', '\d'), ('é٣', '\D'), ('é_ü-', '\w'),
  ('é_ü-', '\W'), ('é b c', '\s'), ('é b', '\S'), ('é-1', '[\w]'), ('é-1', '[^\w]'),
  ('é-1', '[\d-]'), ('é.', '\.'), ('é\w', '\\w'), ('é1', '[[:digit:]\s]'), ('éⅧ', '\w'),
  ('日本語', '.'), ('ab', '(?<x>a)b'), (NULL, 'b'), ('abcabc', NULL)) v (s, p);
-- CHECK-EMPTY:
-- CHECK-NEXT:s,p,"regexp_like(s, p)","regexp_count(s, p)","regexp_replace(s, p, '<>')","regexp_replace(s, p, '<>', 'g')"
-- CHECK-NEXT:abcabc,b,true,2,a<>cabc,a<>ca<>c
-- CHECK-NEXT:abc,^b,false,0,abc,abc
-- CHECK-NEXT:abc,c$,true,1,ab<>,ab<>
-- CHECK-NEXT:abc,B,false,0,abc,abc
-- CHECK-NEXT:"",a*,true,1,<>,<>
-- CHECK-NEXT:aaaa,aa,true,2,<>aa,<><>
-- CHECK-NEXT:a1b22,\d+,true,2,a<>b22,a<>b<>
-- CHECK-NEXT:é٣,\d,true,1,é<>,é<>
-- CHECK-NEXT:é٣,\D,true,1,<>٣,<>٣
-- CHECK-NEXT:é_ü-,\w,true,3,<>_ü-,<><><>-
-- CHECK-NEXT:é_ü-,\W,true,1,é_ü<>,é_ü<>
-- CHECK-NEXT:é b c,\s,true,2,é<>b c,é<>b<>c
-- CHECK-NEXT:é b,\S,true,2,<> b,<> <>
-- CHECK-NEXT:é-1,[\w],true,2,<>-1,<>-<>
-- CHECK-NEXT:é-1,[^\w],true,1,é<>1,é<>1
-- CHECK-NEXT:é-1,[\d-],true,2,é<>1,é<><>
-- CHECK-NEXT:é.,\.,true,1,é<>,é<>
-- CHECK-NEXT:é\w,\\w,true,1,é<>,é<>
-- CHECK-NEXT:é1,{{\[\[}}:digit:]\s],true,1,é<>,é<>
-- CHECK-NEXT:éⅧ,\w,true,3,<>́Ⅷ,<><><>
-- CHECK-NEXT:日本語,.,true,3,<>本語,<><><>
-- CHECK-NEXT:ab,(?<x>a)b,true,1,<>,<>
-- CHECK-NEXT:,b,,,,
-- CHECK-NEXT:abcabc,,,,,

-- An error on DataFusion too.
SELECT regexp_like(s, p) FROM (VALUES ('abc', '(')) v (s, p);
-- CHECK-NEXT:runtime error: malformed regular expression or flags
SELECT regexp_count(s, p) FROM (VALUES ('abc', '(')) v (s, p);
-- CHECK-NEXT:runtime error: malformed regular expression or flags

-- An error on PostgreSQL too.
SELECT regexp_replace(s, p, '<>') FROM (VALUES ('abc', '(')) v (s, p);
-- CHECK-NEXT:runtime error: malformed regular expression or flags
SELECT regexp_replace(s, p, '<>', 'g') FROM (VALUES ('abc', '(')) v (s, p);
-- CHECK-NEXT:runtime error: malformed regular expression or flags

-- Confirmed on DataFusion.
SELECT *, regexp_replace(s, p, '-', 'g'), regexp_replace(s, p, '-')
FROM (VALUES ('abc', 'x*'), ('abc', 'b*'), ('éü', 'x*'), ('abc', '')) v (s, p);
-- CHECK-EMPTY:
-- CHECK-NEXT:s,p,"regexp_replace(s, p, '-', 'g')","regexp_replace(s, p, '-')"
-- CHECK-NEXT:abc,x*,-a-b-c-,-abc
-- CHECK-NEXT:abc,b*,-a-c-,-abc
-- CHECK-NEXT:éü,x*,-é-ü-,-éü
-- CHECK-NEXT:abc,"",-a-b-c-,-abc

-- Confirmed on DataFusion; some values on PostgreSQL.
SELECT *, regexp_like('a' || chr(10) || 'b', p, f)
FROM (VALUES ('A', 'i'), ('A', ''), ('^b', 'm'), ('^b', 's'), ('a.b', 's'), ('a.b', 'm'),
  ('A.B', 'is'), (NULL, 'i'), ('A', NULL)) v (p, f);
-- CHECK-EMPTY:
-- CHECK-NEXT:p,f,"regexp_like('a' || chr(10) || 'b', p, f)"
-- CHECK-NEXT:A,i,true
-- CHECK-NEXT:A,"",false
-- CHECK-NEXT:^b,m,true
-- CHECK-NEXT:^b,s,false
-- CHECK-NEXT:a.b,s,true
-- CHECK-NEXT:a.b,m,false
-- CHECK-NEXT:A.B,is,true
-- CHECK-NEXT:,i,
-- CHECK-NEXT:A,,false

-- An error on DataFusion too.
SELECT regexp_like('a' || chr(10) || 'b', p, f) FROM (VALUES ('a', 'q')) v (p, f);
-- CHECK-NEXT:runtime error: malformed regular expression or flags

-- Confirmed on DataFusion.
SELECT *, regexp_count(s, 'a', i, f), regexp_count(s, 'a', i)
FROM (VALUES ('éaAa', 1, 'i'), ('éaAa', 2, ''), ('éaAa', 3, ''), ('éaAa', 4, 'i'),
  ('éaAa', 5, ''), ('éaAa', 9, ''), (NULL, 1, 'i'), ('éaAa', NULL, 'i'), ('éaAa', 1, NULL)) v (s, i, f);
-- CHECK-EMPTY:
-- CHECK-NEXT:s,i,f,"regexp_count(s, 'a', i, f)","regexp_count(s, 'a', i)"
-- CHECK-NEXT:éaAa,1,i,3,2
-- CHECK-NEXT:éaAa,2,"",2,2
-- CHECK-NEXT:éaAa,3,"",1,1
-- CHECK-NEXT:éaAa,4,i,1,1
-- CHECK-NEXT:éaAa,5,"",0,0
-- CHECK-NEXT:éaAa,9,"",0,0
-- CHECK-NEXT:,1,i,,
-- CHECK-NEXT:éaAa,,i,,
-- CHECK-NEXT:éaAa,1,,,2

-- An error on DataFusion too.
SELECT regexp_count(s, 'a', i, f) FROM (VALUES ('éaAa', 0, '')) v (s, i, f);
-- CHECK-NEXT:runtime error: the function is not defined for these arguments
SELECT regexp_count(s, 'a', i) FROM (VALUES ('éaAa', 0, '')) v (s, i, f);
-- CHECK-NEXT:runtime error: the function is not defined for these arguments

-- Confirmed on DataFusion.
SELECT *, regexp_replace('xaby', '(a)(?P<name>b)', r)
FROM (VALUES ('\2\1'), ('$2$1'), ('${1}st'), ('$1st'), ('$0!'), ('\0!'), ('$name'),
  ('${name}s'), ('$$1'), ('$'), ('a$ b'), ('$3'), ('\3'), ('${nope}'), ('${1'), ('${1}${2'),
  (''), ('é$1é'), ('$_'), ('\\1'), ('\n'), ('$01'), ('${}'), (NULL)) v (r);
-- CHECK-EMPTY:
-- CHECK-NEXT:r,"regexp_replace('xaby', '(a)(?P<name>b)', r)"
-- CHECK-NEXT:\2\1,xbay
-- CHECK-NEXT:$2$1,xbay
-- CHECK-NEXT:${1}st,xasty
-- CHECK-NEXT:$1st,xy
-- CHECK-NEXT:$0!,xab!y
-- CHECK-NEXT:\0!,xab!y
-- CHECK-NEXT:$name,xby
-- CHECK-NEXT:${name}s,xbsy
-- CHECK-NEXT:$$1,x$1y
-- CHECK-NEXT:$,x$y
-- CHECK-NEXT:a$ b,xa$ by
-- CHECK-NEXT:$3,xy
-- CHECK-NEXT:\3,xy
-- CHECK-NEXT:${nope},xy
-- CHECK-NEXT:${1,x${1y
-- CHECK-NEXT:${1}${2,xa${2y
-- CHECK-NEXT:"",xy
-- CHECK-NEXT:é$1é,xéaéy
-- CHECK-NEXT:$_,xy
-- CHECK-NEXT:\\1,xay
-- CHECK-NEXT:\n,x\ny
-- CHECK-NEXT:$01,xay
-- CHECK-NEXT:${},xy
-- CHECK-NEXT:,
