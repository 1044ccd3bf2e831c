-- Measuring, searching and cutting text.
-- docs/reference/test-tools.md says how the values were confirmed.
-- RUN: %exit 1 %engines qe-run --keep-going --format csv %s | messages-only | %check
-- RUN: %exit 1 qe-run --keep-going --verify %s > %t 2>&1

-- Confirmed on DataFusion.
SELECT *, length(s), char_length(s), character_length(s), octet_length(s), bit_length(s),
  ascii(s), reverse(s), lower(s), upper(s), initcap(s)
FROM (VALUES ('Hello World'), (''), ('a'), ('é'), ('日本語'), ('a😀b'), ('twelve bytes'),
  ('thirteen byte'), ('ÀÉî õü'), ('hi THOMAS-o_neil 3rd x2y'), ('ǆ ſ Ⱥ'), ('@AZ[`az{'),
  (NULL)) v (s);
--      CHECK:s,length(s),char_length(s),character_length(s),octet_length(s),bit_length(s),ascii(s),reverse(s),lower(s),upper(s),initcap(s)
-- CHECK-NEXT:Hello World,11,11,11,11,88,72,dlroW olleH,hello world,HELLO WORLD,Hello World
-- CHECK-NEXT:"",0,0,0,0,0,0,"","","",""
-- CHECK-NEXT:a,1,1,1,1,8,97,a,a,A,A
-- CHECK-NEXT:é,1,1,1,2,16,233,é,é,É,É
-- CHECK-NEXT:日本語,3,3,3,9,72,26085,語本日,日本語,日本語,日本語
-- CHECK-NEXT:a😀b,3,3,3,6,48,97,b😀a,a😀b,A😀B,A😀B
-- CHECK-NEXT:twelve bytes,12,12,12,12,96,116,setyb evlewt,twelve bytes,TWELVE BYTES,Twelve Bytes
-- CHECK-NEXT:thirteen byte,13,13,13,13,104,116,etyb neetriht,thirteen byte,THIRTEEN BYTE,Thirteen Byte
-- CHECK-NEXT:ÀÉî õü,6,6,6,11,88,192,üõ îÉÀ,àéî õü,ÀÉÎ ÕÜ,Àéî Õü
-- CHECK-NEXT:hi THOMAS-o_neil 3rd x2y,24,24,24,24,192,104,y2x dr3 lien_o-SAMOHT ih,hi thomas-o_neil 3rd x2y,HI THOMAS-O_NEIL 3RD X2Y,Hi Thomas-O_Neil 3rd X2y
-- CHECK-NEXT:ǆ ſ Ⱥ,5,5,5,8,64,454,Ⱥ ſ ǆ,ǆ ſ ⱥ,Ǆ S Ⱥ,Ǆ S Ⱥ
-- CHECK-NEXT:@AZ[`az{,8,8,8,8,64,64,{za`[ZA@,@az[`az{,@AZ[`AZ{,@Az[`Az{
-- CHECK-NEXT:,,,,,,,,,,

-- Confirmed on DataFusion.
SELECT *, md5(s)
FROM (VALUES ('abc'), (''), ('é'),
  ('xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx'), (NULL)) v (s);
-- CHECK-EMPTY:
-- CHECK-NEXT:s,md5(s)
-- CHECK-NEXT:abc,900150983cd24fb0d6963f7d28e17f72
-- CHECK-NEXT:"",d41d8cd98f00b204e9800998ecf8427e
-- CHECK-NEXT:é,66ddcd97cfdeabb2f6fb8a999b4bc76f
-- CHECK-NEXT:xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx,c1bb4f81d892b2d57947682aeb252456
-- CHECK-NEXT:,

-- Confirmed on DataFusion.
SELECT *, chr(n) FROM (VALUES (65), (32), (161), (233), (2304), (26085), (128512), (NULL)) v (n);
-- CHECK-EMPTY:
-- CHECK-NEXT:n,chr(n)
-- CHECK-NEXT:65,A
-- CHECK-NEXT:32," "
-- CHECK-NEXT:161,¡
-- CHECK-NEXT:233,é
-- CHECK-NEXT:2304,ऀ
-- CHECK-NEXT:26085,日
-- CHECK-NEXT:128512,😀
-- CHECK-NEXT:,

-- An error on DataFusion too.
SELECT chr(n) FROM (VALUES (55296)) v (n);
-- CHECK-NEXT:runtime error: the function is not defined for these arguments
SELECT chr(n) FROM (VALUES (1114112)) v (n);
-- CHECK-NEXT:runtime error: the function is not defined for these arguments
SELECT chr(n) FROM (VALUES (-1)) v (n);
-- CHECK-NEXT:runtime error: the function is not defined for these arguments
SELECT chr(n) FROM (VALUES (4294967361)) v (n);
-- CHECK-NEXT:runtime error: the function is not defined for these arguments

-- Confirmed on DataFusion.
SELECT *, ascii(chr(n)), octet_length(chr(n))
FROM (VALUES (0), (1), (127), (128), (2047), (2048), (55295), (57344), (65535), (65536),
  (1114111)) v (n);
-- CHECK-EMPTY:
-- CHECK-NEXT:n,ascii(chr(n)),octet_length(chr(n))
-- CHECK-NEXT:0,0,1
-- CHECK-NEXT:1,1,1
-- CHECK-NEXT:127,127,1
-- CHECK-NEXT:128,128,2
-- CHECK-NEXT:2047,2047,2
-- CHECK-NEXT:2048,2048,3
-- CHECK-NEXT:55295,55295,3
-- CHECK-NEXT:57344,57344,3
-- CHECK-NEXT:65535,65535,3
-- CHECK-NEXT:65536,65536,4
-- CHECK-NEXT:1114111,1114111,4

-- Confirmed on DataFusion.
SELECT *, to_hex(n)
FROM (VALUES (255), (0), (16), (-1), (9223372036854775807), (-9223372036854775808), (NULL)) v (n);
-- CHECK-EMPTY:
-- CHECK-NEXT:n,to_hex(n)
-- CHECK-NEXT:255,ff
-- CHECK-NEXT:0,0
-- CHECK-NEXT:16,10
-- CHECK-NEXT:-1,ffffffffffffffff
-- CHECK-NEXT:9223372036854775807,7fffffffffffffff
-- CHECK-NEXT:-9223372036854775808,8000000000000000
-- CHECK-NEXT:,

-- Confirmed on DataFusion.
SELECT *, strpos(s, p), instr(s, p), POSITION(p IN s) AS position_in, starts_with(s, p),
  ends_with(s, p), contains(s, p), s || p
FROM (VALUES ('hello', 'l'), ('hello', 'he'), ('hello', 'lo'), ('hello', 'hello'),
  ('hello', 'hello!'), ('hello', ''), ('', ''), ('', 'a'), ('hello', 'L'), ('añob日c', '日'),
  ('aaab', 'aab'), ('the quick brown fox jumps over the lazy dog', 'lazy dog'),
  ('the quick brown fox jumps over the lazy dog', 'lazy cat'), (NULL, 'l'), ('hello', NULL)) v (s, p);
-- CHECK-EMPTY:
-- CHECK-NEXT:s,p,"strpos(s, p)","instr(s, p)",position_in,"starts_with(s, p)","ends_with(s, p)","contains(s, p)","s || p"
-- CHECK-NEXT:hello,l,3,3,3,false,false,true,hellol
-- CHECK-NEXT:hello,he,1,1,1,true,false,true,hellohe
-- CHECK-NEXT:hello,lo,4,4,4,false,true,true,hellolo
-- CHECK-NEXT:hello,hello,1,1,1,true,true,true,hellohello
-- CHECK-NEXT:hello,hello!,0,0,0,false,false,false,hellohello!
-- CHECK-NEXT:hello,"",1,1,1,true,true,true,hello
-- CHECK-NEXT:"","",1,1,1,true,true,true,""
-- CHECK-NEXT:"",a,0,0,0,false,false,false,a
-- CHECK-NEXT:hello,L,0,0,0,false,false,false,helloL
-- CHECK-NEXT:añob日c,日,5,5,5,false,false,true,añob日c日
-- CHECK-NEXT:aaab,aab,2,2,2,false,true,true,aaabaab
-- CHECK-NEXT:the quick brown fox jumps over the lazy dog,lazy dog,36,36,36,false,true,true,the quick brown fox jumps over the lazy doglazy dog
-- CHECK-NEXT:the quick brown fox jumps over the lazy dog,lazy cat,0,0,0,false,false,false,the quick brown fox jumps over the lazy doglazy cat
-- CHECK-NEXT:,l,,,,,,,
-- CHECK-NEXT:hello,,,,,,,,

-- Confirmed on DataFusion.
SELECT *, levenshtein(a, b)
FROM (VALUES ('kitten', 'sitting'), ('sitting', 'kitten'), ('', ''), ('abc', ''),
  ('', 'abc'), ('abc', 'abc'), ('ab', 'ba'), ('flaw', 'lawn'), ('café', 'cafè'),
  ('日本', '日本語'), ('xabc', 'abc'), ('abc', 'xabc'), (NULL, 'sitting'), ('kitten', NULL)) v (a, b);
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,"levenshtein(a, b)"
-- CHECK-NEXT:kitten,sitting,3
-- CHECK-NEXT:sitting,kitten,3
-- CHECK-NEXT:"","",0
-- CHECK-NEXT:abc,"",3
-- CHECK-NEXT:"",abc,3
-- CHECK-NEXT:abc,abc,0
-- CHECK-NEXT:ab,ba,2
-- CHECK-NEXT:flaw,lawn,2
-- CHECK-NEXT:café,cafè,1
-- CHECK-NEXT:日本,日本語,1
-- CHECK-NEXT:xabc,abc,1
-- CHECK-NEXT:abc,xabc,1
-- CHECK-NEXT:,sitting,
-- CHECK-NEXT:kitten,,

-- Confirmed on DataFusion.
SELECT *, find_in_set(s, l)
FROM (VALUES ('b', 'a,b,c'), ('a', 'a,b,c'), ('c', 'a,b,c'), ('d', 'a,b,c'), ('', 'a,,c'),
  ('', ''), ('', 'a,'), ('a,b', 'a,b'), ('é', 'e,é'), ('a', 'ab,a'), ('', ',,,,,,,x'),
  (NULL, 'a,b,c'), ('b', NULL)) v (s, l);
-- CHECK-EMPTY:
-- CHECK-NEXT:s,l,"find_in_set(s, l)"
-- CHECK-NEXT:b,"a,b,c",2
-- CHECK-NEXT:a,"a,b,c",1
-- CHECK-NEXT:c,"a,b,c",3
-- CHECK-NEXT:d,"a,b,c",0
-- CHECK-NEXT:"","a,,c",2
-- CHECK-NEXT:"","",1
-- CHECK-NEXT:"","a,",2
-- CHECK-NEXT:"a,b","a,b",0
-- CHECK-NEXT:é,"e,é",2
-- CHECK-NEXT:a,"ab,a",2
-- CHECK-NEXT:"",",,,,,,,x",1
-- CHECK-NEXT:,"a,b,c",
-- CHECK-NEXT:b,,

-- Confirmed on DataFusion.
SELECT *, substr(s, n), substring(s, n), left(s, n), right(s, n)
FROM (VALUES ('héllo', 2), ('héllo', 1), ('héllo', 0), ('héllo', -1), ('héllo', -2),
  ('héllo', 4), ('héllo', 5), ('héllo', 6), ('héllo', 7), ('héllo', -4), ('héllo', -5),
  ('héllo', -6), ('', 1), ('a longer text with 日本語 in it', 21),
  ('a longer text with 日本語 in it', -8), (NULL, 2), ('héllo', NULL)) v (s, n);
-- CHECK-EMPTY:
-- CHECK-NEXT:s,n,"substr(s, n)","substring(s, n)","left(s, n)","right(s, n)"
-- CHECK-NEXT:héllo,2,éllo,éllo,hé,lo
-- CHECK-NEXT:héllo,1,héllo,héllo,h,o
-- CHECK-NEXT:héllo,0,héllo,héllo,"",""
-- CHECK-NEXT:héllo,-1,héllo,héllo,héll,éllo
-- CHECK-NEXT:héllo,-2,héllo,héllo,hél,llo
-- CHECK-NEXT:héllo,4,lo,lo,héll,éllo
-- CHECK-NEXT:héllo,5,o,o,héllo,héllo
-- CHECK-NEXT:héllo,6,"","",héllo,héllo
-- CHECK-NEXT:héllo,7,"","",héllo,héllo
-- CHECK-NEXT:héllo,-4,héllo,héllo,h,o
-- CHECK-NEXT:héllo,-5,héllo,héllo,"",""
-- CHECK-NEXT:héllo,-6,héllo,héllo,"",""
-- CHECK-NEXT:"",1,"","","",""
-- CHECK-NEXT:a longer text with 日本語 in it,21,本語 in it,本語 in it,a longer text with 日本,r text with 日本語 in it
-- CHECK-NEXT:a longer text with 日本語 in it,-8,a longer text with 日本語 in it,a longer text with 日本語 in it,a longer text with 日," text with 日本語 in it"
-- CHECK-NEXT:,2,,,,
-- CHECK-NEXT:héllo,,,,,

-- Confirmed on DataFusion.
SELECT *, substr(s, n), left(s, n), right(s, n)
FROM (VALUES ('héllo', 9223372036854775807), ('héllo', -9223372036854775807)) v (s, n);
-- CHECK-EMPTY:
-- CHECK-NEXT:s,n,"substr(s, n)","left(s, n)","right(s, n)"
-- CHECK-NEXT:héllo,9223372036854775807,"",héllo,héllo
-- CHECK-NEXT:héllo,-9223372036854775807,héllo,"",""

-- Confirmed on DataFusion.
SELECT *, left(s, n), right(s, n) FROM (VALUES ('héllo', -9223372036854775808)) v (s, n);
-- CHECK-EMPTY:
-- CHECK-NEXT:s,n,"left(s, n)","right(s, n)"
-- CHECK-NEXT:héllo,-9223372036854775808,"",""

-- No peer confirms these. qe differs on purpose: a position of any size is allowed.
SELECT *, substr(s, n) FROM (VALUES ('héllo', -9223372036854775808)) v (s, n);
-- CHECK-EMPTY:
-- CHECK-NEXT:s,n,"substr(s, n)"
-- CHECK-NEXT:héllo,-9223372036854775808,héllo

-- Confirmed on DataFusion.
SELECT *, SUBSTRING(s FROM i FOR n)
FROM (VALUES ('héllo', 2, 3), ('héllo', 1, 0), ('héllo', 1, 1), ('héllo', 0, 1),
  ('héllo', 0, 2), ('héllo', -1, 3), ('héllo', -5, 3), ('héllo', 5, 9), ('héllo', 6, 1),
  ('', 1, 1), ('😀😀😀', 1, 2), ('héllo', 2, 9223372036854775807), (NULL, 2, 3),
  ('héllo', NULL, 3), ('héllo', 2, NULL)) v (s, i, n);
-- CHECK-EMPTY:
-- CHECK-NEXT:s,i,n,"substring(s, i, n)"
-- CHECK-NEXT:héllo,2,3,éll
-- CHECK-NEXT:héllo,1,0,""
-- CHECK-NEXT:héllo,1,1,h
-- CHECK-NEXT:héllo,0,1,""
-- CHECK-NEXT:héllo,0,2,h
-- CHECK-NEXT:héllo,-1,3,h
-- CHECK-NEXT:héllo,-5,3,""
-- CHECK-NEXT:héllo,5,9,o
-- CHECK-NEXT:héllo,6,1,""
-- CHECK-NEXT:"",1,1,""
-- CHECK-NEXT:😀😀😀,1,2,😀😀
-- CHECK-NEXT:héllo,2,9223372036854775807,éllo
-- CHECK-NEXT:,2,3,
-- CHECK-NEXT:héllo,,3,
-- CHECK-NEXT:héllo,2,,

-- An error on DataFusion too.
SELECT SUBSTRING(s FROM i FOR n) FROM (VALUES ('héllo', 2, -1)) v (s, i, n);
-- CHECK-NEXT:runtime error: the function is not defined for these arguments

-- Confirmed on DataFusion.
SELECT *, overlay(s PLACING t FROM i FOR n), overlay(s PLACING t FROM i)
FROM (VALUES ('abcdéf', 'XY', 2, 3), ('abcdéf', 'XY', 1, 0), ('abcdéf', '', 3, 2),
  ('abcdéf', '日', 6, 1), ('abcdéf', 'XY', 7, 1), ('abcdéf', 'XY', 9, 1), ('', 'XY', 1, 1),
  (NULL, 'XY', 2, 3), ('abcdéf', NULL, 2, 3), ('abcdéf', 'XY', NULL, 3),
  ('abcdéf', 'XY', 2, NULL)) v (s, t, i, n);
-- CHECK-EMPTY:
-- CHECK-NEXT:s,t,i,n,"overlay(s, t, i, n)","overlay(s, t, i)"
-- CHECK-NEXT:abcdéf,XY,2,3,aXYéf,aXYdéf
-- CHECK-NEXT:abcdéf,XY,1,0,XYabcdéf,XYcdéf
-- CHECK-NEXT:abcdéf,"",3,2,abéf,abcdéf
-- CHECK-NEXT:abcdéf,日,6,1,abcdé日,abcdé日
-- CHECK-NEXT:abcdéf,XY,7,1,abcdéfXY,abcdéfXY
-- CHECK-NEXT:abcdéf,XY,9,1,abcdéfXY,abcdéfXY
-- CHECK-NEXT:"",XY,1,1,XY,XY
-- CHECK-NEXT:,XY,2,3,,
-- CHECK-NEXT:abcdéf,,2,3,,
-- CHECK-NEXT:abcdéf,XY,,3,,
-- CHECK-NEXT:abcdéf,XY,2,,,aXYdéf

-- Confirmed on DataFusion.
SELECT *, ltrim(s, c), rtrim(s, c), btrim(s, c), TRIM(LEADING c FROM s) AS at_start,
  TRIM(TRAILING c FROM s) AS at_end, TRIM(BOTH c FROM s) AS at_both
FROM (VALUES ('xyaxbyx', 'xy'), ('xxx', 'x'), ('abc', ''), ('', 'x'), ('éèaèé', 'é'),
  ('èaè', 'é'), ('日a日', '本日'), ('abc', 'z'), (NULL, 'xy'), ('xyaxbyx', NULL)) v (s, c);
-- CHECK-EMPTY:
-- CHECK-NEXT:s,c,"ltrim(s, c)","rtrim(s, c)","btrim(s, c)",at_start,at_end,at_both
-- CHECK-NEXT:xyaxbyx,xy,axbyx,xyaxb,axb,axbyx,xyaxb,axb
-- CHECK-NEXT:xxx,x,"","","","","",""
-- CHECK-NEXT:abc,"",abc,abc,abc,abc,abc,abc
-- CHECK-NEXT:"",x,"","","","","",""
-- CHECK-NEXT:éèaèé,é,èaèé,éèaè,èaè,èaèé,éèaè,èaè
-- CHECK-NEXT:èaè,é,èaè,èaè,èaè,èaè,èaè,èaè
-- CHECK-NEXT:日a日,本日,a日,日a,a,a日,日a,a
-- CHECK-NEXT:abc,z,abc,abc,abc,abc,abc,abc
-- CHECK-NEXT:,xy,,,,,,
-- CHECK-NEXT:xyaxbyx,,,,,,,

-- Confirmed on DataFusion.
SELECT *, '<' || ltrim(s) || '>', '<' || rtrim(s) || '>', '<' || btrim(s) || '>',
  '<' || TRIM(s) || '>' AS trimmed, '<' || lpad(s, 4) || '>', '<' || rpad(s, 4) || '>'
FROM (VALUES ('  a b  '), ('   '), (''), ('a'), (NULL)) v (s);
-- CHECK-EMPTY:
-- CHECK-NEXT:s,"'<' || ltrim(s) || '>'","'<' || rtrim(s) || '>'","'<' || btrim(s) || '>'",trimmed,"'<' || lpad(s, 4) || '>'","'<' || rpad(s, 4) || '>'"
-- CHECK-NEXT:"  a b  ",<a b  >,<  a b>,<a b>,<a b>,<  a >,<  a >
-- CHECK-NEXT:"   ",<>,<>,<>,<>,<    >,<    >
-- CHECK-NEXT:"",<>,<>,<>,<>,<    >,<    >
-- CHECK-NEXT:a,<a>,<a>,<a>,<a>,<   a>,<a   >
-- CHECK-NEXT:,,,,,,

-- Confirmed on DataFusion.
SELECT *, lpad(s, n, f), rpad(s, n, f), repeat(s, n)
FROM (VALUES ('hé', 7, 'xyz'), ('hé', 5, 'xyz'), ('hé', 3, '日本'), ('hé', 2, 'x'),
  ('héllo', 2, 'x'), ('hé', 1, 'x'), ('hé', 0, 'x'), ('hé', -1, 'x'), ('hé', 4, ''),
  ('', 3, 'ab'), (NULL, 7, 'xyz'), ('hé', NULL, 'xyz'), ('hé', 7, NULL)) v (s, n, f);
-- CHECK-EMPTY:
-- CHECK-NEXT:s,n,f,"lpad(s, n, f)","rpad(s, n, f)","repeat(s, n)"
-- CHECK-NEXT:hé,7,xyz,xyzxyhé,héxyzxy,héhéhéhéhéhéhé
-- CHECK-NEXT:hé,5,xyz,xyzhé,héxyz,héhéhéhéhé
-- CHECK-NEXT:hé,3,日本,日hé,hé日,héhéhé
-- CHECK-NEXT:hé,2,x,hé,hé,héhé
-- CHECK-NEXT:héllo,2,x,hé,hé,héllohéllo
-- CHECK-NEXT:hé,1,x,h,h,hé
-- CHECK-NEXT:hé,0,x,"","",""
-- CHECK-NEXT:hé,-1,x,"","",""
-- CHECK-NEXT:hé,4,"",hé,hé,héhéhéhé
-- CHECK-NEXT:"",3,ab,aba,aba,""
-- CHECK-NEXT:,7,xyz,,,
-- CHECK-NEXT:hé,,xyz,,,
-- CHECK-NEXT:hé,7,,,,héhéhéhéhéhéhé

-- An error on PostgreSQL too.
SELECT repeat('ab', n) FROM (VALUES (2000000000)) v (n);
-- CHECK-NEXT:runtime error: VARCHAR overflow
SELECT lpad('a', n) FROM (VALUES (2000000000)) v (n);
-- CHECK-NEXT:runtime error: VARCHAR overflow

-- Confirmed on DataFusion.
SELECT *, replace(s, a, b), translate(s, a, b)
FROM (VALUES ('banana', 'an', 'X'), ('banana', 'a', ''), ('banana', '', 'X'),
  ('aaa', 'aa', 'b'), ('aaa', 'a', 'aa'), ('', 'a', 'b'), ('héllo', 'él', '日本'),
  ('abcabc', 'abc', 'x'), ('abc', 'aa', 'xy'), ('abc', 'cba', '😀é1'), ('abc', 'z', 'y'),
  (NULL, 'an', 'X'), ('banana', NULL, 'X'), ('banana', 'an', NULL)) v (s, a, b);
-- CHECK-EMPTY:
-- CHECK-NEXT:s,a,b,"replace(s, a, b)","translate(s, a, b)"
-- CHECK-NEXT:banana,an,X,bXXa,bXXX
-- CHECK-NEXT:banana,a,"",bnn,bnn
-- CHECK-NEXT:banana,"",X,banana,banana
-- CHECK-NEXT:aaa,aa,b,ba,bbb
-- CHECK-NEXT:aaa,a,aa,aaaaaa,aaa
-- CHECK-NEXT:"",a,b,"",""
-- CHECK-NEXT:héllo,él,日本,h日本lo,h日本本o
-- CHECK-NEXT:abcabc,abc,x,xx,xx
-- CHECK-NEXT:abc,aa,xy,abc,xbc
-- CHECK-NEXT:abc,cba,😀é1,abc,1é😀
-- CHECK-NEXT:abc,z,y,abc,abc
-- CHECK-NEXT:,an,X,,
-- CHECK-NEXT:banana,,X,,
-- CHECK-NEXT:banana,an,,,

-- Confirmed on DataFusion.
SELECT *, split_part(s, d, n), substr_index(s, d, n), substring_index(s, d, n)
FROM (VALUES ('a,b,,dé', ',', 2), ('a,b,,dé', ',', 1), ('a,b,,dé', ',', 3),
  ('a,b,,dé', ',', 4), ('a,b,,dé', ',', 5), ('a,b,,dé', ',', -1), ('a,b,,dé', ',', -2),
  ('a,b,,dé', ',', -3), ('a,b,,dé', ',', -4), ('a,b,,dé', ',', -5), ('a::b::c', '::', 1),
  ('a::b::c', '::', 2), ('a::b::c', '::', 3), ('a::b::c', '::', -1), ('a::b::c', '::', -2),
  ('a::b::c', '::', -3), ('aaaaa', 'aa', 2), ('aaaaa', 'aa', 3), ('abc', '', 1),
  ('abc', '', 2), ('abc', '', -1), ('', ',', 1), (',a,', ',', 1), (',a,', ',', -1),
  ('abc', ',', 1), ('a日b', '日', 2), (NULL, ',', 2), ('a,b,,dé', NULL, 2),
  ('a,b,,dé', ',', NULL)) v (s, d, n);
-- CHECK-EMPTY:
-- CHECK-NEXT:s,d,n,"split_part(s, d, n)","substr_index(s, d, n)","substring_index(s, d, n)"
-- CHECK-NEXT:"a,b,,dé",",",2,b,"a,b","a,b"
-- CHECK-NEXT:"a,b,,dé",",",1,a,a,a
-- CHECK-NEXT:"a,b,,dé",",",3,"","a,b,","a,b,"
-- CHECK-NEXT:"a,b,,dé",",",4,dé,"a,b,,dé","a,b,,dé"
-- CHECK-NEXT:"a,b,,dé",",",5,"","a,b,,dé","a,b,,dé"
-- CHECK-NEXT:"a,b,,dé",",",-1,dé,dé,dé
-- CHECK-NEXT:"a,b,,dé",",",-2,"",",dé",",dé"
-- CHECK-NEXT:"a,b,,dé",",",-3,b,"b,,dé","b,,dé"
-- CHECK-NEXT:"a,b,,dé",",",-4,a,"a,b,,dé","a,b,,dé"
-- CHECK-NEXT:"a,b,,dé",",",-5,"","a,b,,dé","a,b,,dé"
-- CHECK-NEXT:a::b::c,::,1,a,a,a
-- CHECK-NEXT:a::b::c,::,2,b,a::b,a::b
-- CHECK-NEXT:a::b::c,::,3,c,a::b::c,a::b::c
-- CHECK-NEXT:a::b::c,::,-1,c,c,c
-- CHECK-NEXT:a::b::c,::,-2,b,b::c,b::c
-- CHECK-NEXT:a::b::c,::,-3,a,a::b::c,a::b::c
-- CHECK-NEXT:aaaaa,aa,2,"",aa,aa
-- CHECK-NEXT:aaaaa,aa,3,a,aaaaa,aaaaa
-- CHECK-NEXT:abc,"",1,abc,"",""
-- CHECK-NEXT:abc,"",2,"","",""
-- CHECK-NEXT:abc,"",-1,abc,"",""
-- CHECK-NEXT:"",",",1,"","",""
-- CHECK-NEXT:",a,",",",1,"","",""
-- CHECK-NEXT:",a,",",",-1,"","",""
-- CHECK-NEXT:abc,",",1,abc,abc,abc
-- CHECK-NEXT:a日b,日,2,b,a日b,a日b
-- CHECK-NEXT:,",",2,,,
-- CHECK-NEXT:"a,b,,dé",,2,,,
-- CHECK-NEXT:"a,b,,dé",",",,,,

-- Confirmed on DataFusion.
SELECT *, substr_index(s, d, n), substring_index(s, d, n)
FROM (VALUES ('a,b', ',', 0)) v (s, d, n);
-- CHECK-EMPTY:
-- CHECK-NEXT:s,d,n,"substr_index(s, d, n)","substring_index(s, d, n)"
-- CHECK-NEXT:"a,b",",",0,"",""

-- An error on DataFusion too.
SELECT split_part(s, d, n) FROM (VALUES ('a,b', ',', 0)) v (s, d, n);
-- CHECK-NEXT:runtime error: the function is not defined for these arguments

-- Confirmed on DataFusion.
SELECT *, concat(a), concat(a, b, n), concat(a, b, n, b, a), concat_ws(a, b, n, b),
  concat_ws(', ', a, b, n)
FROM (VALUES ('x', 'é', 1), ('', '', 0), (NULL, NULL, NULL), ('-', NULL, NULL),
  (NULL, 'é', 1), ('x', NULL, 1), ('x', 'é', NULL)) v (a, b, n);
-- CHECK-EMPTY:
-- CHECK-NEXT:a,b,n,concat(a),"concat(a, b, n)","concat(a, b, n, b, a)","concat_ws(a, b, n, b)","concat_ws(', ', a, b, n)"
-- CHECK-NEXT:x,é,1,x,xé1,xé1éx,éx1xé,"x, é, 1"
-- CHECK-NEXT:"","",0,"",0,0,0,", , 0"
-- CHECK-NEXT:,,,"","","",,""
-- CHECK-NEXT:-,,,-,-,--,"",-
-- CHECK-NEXT:,é,1,"",é1,é1é,,"é, 1"
-- CHECK-NEXT:x,,1,x,x1,x1x,1,"x, 1"
-- CHECK-NEXT:x,é,,x,xé,xééx,éxé,"x, é"
