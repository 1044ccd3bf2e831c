-- BLOBs, UUIDs, unsigned integers, templates, and taking text apart with patterns.
-- docs/reference/test-tools.md says how the values were confirmed.
-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | messages-only | %check
-- RUN: %exit 1 qe-run --keep-going --verify %s > %t 2>&1
-- RUN: qe-parse %s > %t.tree
-- RUN: qe-parse --emit text %s | qe-parse | diff %t.tree -

-- Confirmed on DuckDB.
SELECT '\xAA\x00b'::BLOB a, octet_length('\xAA\x00b'::BLOB) b, hex('\xAA\x00b'::BLOB) c, hex(255) d, from_hex('4142') e, unhex('ff') f,
  to_base64('a'::BLOB) g, base64('abc'::BLOB) h, from_base64('YQ==') i, decode(encode('é')) j, 'a'::BLOB || '\x00'::BLOB k,
  strlen('é') l, md5('\x00'::BLOB) m;
--      CHECK:a,b,c,d,e,f,g,h,i,j,k,l,m
-- CHECK-NEXT:\xAA\x00b,3,AA0062,FF,AB,\xFF,YQ==,YWJj,a,é,a\x00,2,93b885adfe0da089cdf634904fd59f71

-- Confirmed on DuckDB.
SELECT sha1('abc') a, sha256('abc') b;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b
-- CHECK-NEXT:a9993e364706816aba3e25717850c26c9cd0d89d,ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad

-- Confirmed on DataFusion, where sha384 and sha512 give bytes and not their digits.
SELECT encode(X'746F6D', 'hex') a, encode('to', 'base64') b, encode(decode('dG8', 'base64'), 'hex') c, encode(digest('tom', 'md5'), 'hex') d,
  left(sha384('tom'), 12) e, left(sha512('tom'), 12) f;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c,d,e,f
-- CHECK-NEXT:746f6d,dG8,746f,34b7da764b21d298ef307d04d8152dc5,096f5b68aa77,6e1b9b3fe840

-- Confirmed on DuckDB.
SELECT u, u < UUID 'ffffffff-0000-0000-0000-000000000000' a, u = '80000000000040008000000000000AbC' b, CAST(u AS VARCHAR) c
FROM (VALUES (UUID '80000000-0000-4000-8000-000000000ABC'), (UUID '00000000-0000-0000-0000-000000000001')) v (u);
-- CHECK-EMPTY:
-- CHECK-NEXT:u,a,b,c
-- CHECK-NEXT:80000000-0000-4000-8000-000000000abc,true,true,80000000-0000-4000-8000-000000000abc
-- CHECK-NEXT:00000000-0000-0000-0000-000000000001,true,false,00000000-0000-0000-0000-000000000001

-- Confirmed on DuckDB.
SELECT u, u - 1 a, u // 2 b, u % 10 c, u >> 60 d, u & 255 e, u > -1 f, CAST(u AS DOUBLE) g
FROM (VALUES (18446744073709551615::UBIGINT), (7::UBIGINT)) v (u);
-- CHECK-EMPTY:
-- CHECK-NEXT:u,a,b,c,d,e,f,g
-- CHECK-NEXT:18446744073709551615,18446744073709551614,9223372036854775807,5,15,255,true,1.8446744073709552e+19
-- CHECK-NEXT:7,6,3,7,0,7,true,7.0

-- Confirmed on DuckDB.
SELECT printf('%d items at %.2f: %s%%, %05d, %x', 3, 1.5, 'a', -42, 255) a, format('{} and {:>4}, {:.1f}', 'x', 7, 2.25e0) b,
  printf('%s', NULL) c, if(1 > 2, 'y', 'n') d, 7 // 2 e, -7 // 2 f, isinf('inf'::DOUBLE) g, isfinite('nan'::DOUBLE) h,
  sign(-3.5e0) i, lcase('AB') j, ucase('ab') k, prefix('abc', 'ab') l, suffix('abc', 'ab') m, E'a\tb''\\' n;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c,d,e,f,g,h,i,j,k,l,m,n
-- CHECK-NEXT:"3 items at 1.50: a%, -0042, ff","x and    7, 2.2",,n,3,-3,true,false,-1.0,ab,AB,true,false,a	b'\

-- qe differs on purpose: // drops the fraction of any number. iif is if.
SELECT 7.5 // 2 a, -7.5e0 // 2 b, iif(TRUE, 1, 2) c;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c
-- CHECK-NEXT:3,-3.0,1

-- Confirmed on DuckDB.
SELECT regexp_extract(s, '(\d+)(ms)?', 1) a, regexp_extract(s, '[a-z]+') b, regexp_extract_all(s, '\d+') c,
  regexp_extract_all(s, '(\d)(ms)?', 1) d, regexp_matches(s, '\d') e, regexp_full_match(s, '\w+') f, s SIMILAR TO '[a-z]+' g
FROM (VALUES ('took 35ms, then 7'), ('none'), (NULL)) v (s);
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c,d,e,f,g
-- CHECK-NEXT:35,took,"[35, 7]","[3, 5, 7]",true,false,false
-- CHECK-NEXT:"",none,[],[],false,true,true
-- CHECK-NEXT:,,,,,,

-- Confirmed on DataFusion.
SELECT regexp_match('ab12', '([a-z]+)(\d+)') a, regexp_match('ab', 'B', 'i') b, regexp_match('ab', 'x') c;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c
-- CHECK-NEXT:"[ab, 12]",[b],

-- As in PostgreSQL, % and _ are wildcards here.
SELECT 'abc' SIMILAR TO '%(b|d)_' a, 'abc' SIMILAR TO 'b' b, 'a%' NOT SIMILAR TO 'a\%' c, 'ab' SIMILAR TO 'a[%]' d;
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,c,d
-- CHECK-NEXT:true,false,false,false

-- Each of these fails.
SELECT CAST('xyz' AS UUID);
-- CHECK-NEXT:runtime error: cannot read 'xyz' as UUID
SELECT CAST(-1 AS UBIGINT);
-- CHECK-NEXT:runtime error: UBIGINT overflow
SELECT decode('zz', 'hex');
-- CHECK-NEXT:runtime error: cannot read 'zz' as BLOB
SELECT digest('a', 'blake3');
-- CHECK-NEXT:runtime error: 'blake3' is not supported
-- CHECK-NEXT:the encodings are hex, base64 and base64pad, and the digests md5, sha1, sha256, sha384 and sha512
SELECT printf('%d %d', 1);
-- CHECK-NEXT:runtime error: the format '%d %d' does not fit its arguments
SELECT printf('%999999999d', 1);
-- CHECK-NEXT:runtime error: the format '%999999999d' does not fit its arguments
SELECT regexp_extract('a', 'a', 1);
-- CHECK-NEXT:runtime error: the function is not defined for these arguments
SELECT getdate();
-- CHECK-NEXT:unsupported error: function getdate is not supported
-- CHECK-NEXT:the statement's start is now(), and its day is current_date

-- A number of over 64 bits is never cut. DuckDB refuses the second too.
SELECT printf('%s', 18446744073709551615::UBIGINT) AS digits;
-- CHECK-EMPTY:
-- CHECK-NEXT:digits
-- CHECK-NEXT:18446744073709551615
SELECT printf('%d', 12345678901234567890123::DECIMAL(38, 0));
-- CHECK-NEXT:runtime error: the format '%d' does not fit its arguments
