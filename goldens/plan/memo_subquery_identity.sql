-- Pushing down ON's test and pushing down WHERE's each make a filter over l. They are one group if
-- the two subqueries are the same but for their columns' ids and their place in the text.
-- RUN: qe-plan --stage memo --rules FilterIntoJoinRule,JoinConjunctIntoInputRule %s \
-- RUN:   | grep -E 'inputs=\[1\]' | %check

CREATE TABLE l (x BIGINT);
CREATE TABLE r (y BIGINT);
INSERT INTO l VALUES (1), (9);
INSERT INTO r VALUES (5), (0);

-- Written alike, they give one filter.
SELECT x FROM l JOIN r ON EXISTS (SELECT 1 FROM r s WHERE s.y = x)
WHERE EXISTS (SELECT 1 FROM r s WHERE s.y = x);
--      CHECK:  Filter[EXISTS subquery(1)] inputs=[1] by=normalization#2

-- With another comparison inside, they give two.
SELECT x FROM l JOIN r ON EXISTS (SELECT 1 FROM r s WHERE s.y = x)
WHERE EXISTS (SELECT 1 FROM r s WHERE s.y < x);
-- CHECK-NEXT:  Filter[EXISTS subquery(1)] inputs=[1] by=normalization#2
-- CHECK-NEXT:  Filter[EXISTS subquery(1)] inputs=[1] by=FilterIntoJoinRule#3
