SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.pathfinder_changes (
    sequence bigint NOT NULL,
    map_id text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.pathfinder_maps (
    map_id text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    width bigint NOT NULL,
    height bigint NOT NULL,
    node_count bigint NOT NULL,
    edge_count bigint NOT NULL,
    expires bigint NOT NULL,
    sequence bigint NOT NULL,
    revision bigint NOT NULL,
    forked_at bigint NOT NULL,
    digest text NOT NULL,
    ttl bigint NOT NULL
);
CREATE TABLE public.pathfinder_receipts (
    map_id text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    width bigint NOT NULL,
    height bigint NOT NULL,
    node_count bigint NOT NULL,
    edge_count bigint NOT NULL,
    expires bigint NOT NULL,
    request_id bytea NOT NULL,
    written bigint NOT NULL
);
CREATE TABLE public.pathfinder_revisions (
    id bigint NOT NULL,
    parent bigint NOT NULL,
    log_weight bigint NOT NULL,
    bytes bigint NOT NULL,
    data bytea NOT NULL
);
CREATE TABLE public.pathfinder_store (
    format_version bigint NOT NULL,
    sequence bigint NOT NULL,
    maps bigint NOT NULL,
    bytes bigint NOT NULL
);
INSERT INTO public.pathfinder_changes VALUES (1, 'level');
INSERT INTO public.pathfinder_changes VALUES (2, 'content:873e52c6fbe2611448de57940b5a108f');
INSERT INTO public.pathfinder_changes VALUES (3, 'content:32976ddcc92994de34e37d1e2f146bf0');
INSERT INTO public.pathfinder_changes VALUES (4, 'level');
INSERT INTO public.pathfinder_changes VALUES (5, 'match');
INSERT INTO public.pathfinder_changes VALUES (6, 'match');
INSERT INTO public.pathfinder_changes VALUES (7, 'rematch');
INSERT INTO public.pathfinder_changes VALUES (8, 'gone');
INSERT INTO public.pathfinder_changes VALUES (9, 'gone');
INSERT INTO public.pathfinder_changes VALUES (10, 'orphan');
INSERT INTO public.pathfinder_changes VALUES (11, 'gone');
INSERT INTO public.pathfinder_changes VALUES (12, 'replaced');
INSERT INTO public.pathfinder_changes VALUES (13, 'replaced');
INSERT INTO public.pathfinder_changes VALUES (14, 'replaced');
INSERT INTO public.pathfinder_changes VALUES (15, 'level');
INSERT INTO public.pathfinder_maps VALUES ('content:873e52c6fbe2611448de57940b5a108f', 2, 2, 2, 0, 0, 0, 2, 2, 0, '873e52c6fbe2611448de57940b5a108f', 0);
INSERT INTO public.pathfinder_maps VALUES ('content:32976ddcc92994de34e37d1e2f146bf0', 3, 0, 0, 3, 2, 0, 3, 3, 0, '32976ddcc92994de34e37d1e2f146bf0', 0);
INSERT INTO public.pathfinder_maps VALUES ('match', 6, 4, 3, 0, 0, 1798361192619845, 6, 6, 4, '', 3600000000);
INSERT INTO public.pathfinder_maps VALUES ('rematch', 7, 4, 3, 0, 0, 0, 7, 6, 6, '', 0);
INSERT INTO public.pathfinder_maps VALUES ('orphan', 10, 2, 2, 0, 0, 0, 10, 9, 9, '', 0);
INSERT INTO public.pathfinder_maps VALUES ('replaced', 14, 4, 3, 0, 0, 0, 14, 14, 0, '25cabcb3f14d922036e4d5fe69ca9698', 0);
INSERT INTO public.pathfinder_maps VALUES ('level', 15, 4, 3, 0, 0, 0, 15, 15, 0, '', 0);
INSERT INTO public.pathfinder_receipts VALUES ('level', 4, 4, 3, 0, 0, 0, '\x6669727374', 1798357592507292);
INSERT INTO public.pathfinder_receipts VALUES ('match', 6, 4, 3, 0, 0, 1798361192619845, '\x746f7765722d31', 1798357592619845);
INSERT INTO public.pathfinder_receipts VALUES ('replaced', 13, 2, 2, 0, 0, 0, '\x6265666f7265', 1798357593005907);
INSERT INTO public.pathfinder_receipts VALUES ('level', 15, 4, 3, 0, 0, 0, '\x6664623339376437626162636337363162323163383138383562613034363164', 1798357593102590);
INSERT INTO public.pathfinder_revisions VALUES (1, 0, 0, 101, '\x28b52ffd2441c5000080010400000003000c0001030000000000020020c32160043b76668f');
INSERT INTO public.pathfinder_revisions VALUES (2, 0, 0, 98, '\x28b52ffd2439ad0000780102000000020004000000000100000100216004c878ef9a');
INSERT INTO public.pathfinder_revisions VALUES (3, 0, 0, 115, '\x28b52ffd2442350100a00203000200010040000440000000000000000000070029027b4e80002b045ef205036f60080455ccdd');
INSERT INTO public.pathfinder_revisions VALUES (4, 1, 273, 99, '\x28b52ffd241ab50000800301000100000001000000000500000001001b180284e42ab4');
INSERT INTO public.pathfinder_revisions VALUES (6, 4, 565, 112, '\x28b52ffd24311d0100b8030200020100000001020000000701030001000200000004003e33ee397297ef00861a79bdbd');
INSERT INTO public.pathfinder_revisions VALUES (8, 0, 0, 98, '\x28b52ffd2439ad0000780102000000020004000000000100000100216004c878ef9a');
INSERT INTO public.pathfinder_revisions VALUES (9, 8, 273, 94, '\x28b52ffd241a8d00004803010001000400000002003b2306300462da60b0');
INSERT INTO public.pathfinder_revisions VALUES (14, 0, 0, 101, '\x28b52ffd2441c5000080010400000003000c0001030000000000020020c32160043b76668f');
INSERT INTO public.pathfinder_revisions VALUES (15, 4, 546, 103, '\x28b52ffd241ad1000003010000000300000002000000010000000100000000060000000334c9ea');
INSERT INTO public.pathfinder_store VALUES (1, 15, 7, 1945);
ALTER TABLE ONLY public.pathfinder_changes
    ADD CONSTRAINT pathfinder_changes_pkey PRIMARY KEY (sequence, map_id);
ALTER TABLE ONLY public.pathfinder_maps
    ADD CONSTRAINT pathfinder_maps_pkey PRIMARY KEY (map_id);
ALTER TABLE ONLY public.pathfinder_receipts
    ADD CONSTRAINT pathfinder_receipts_pkey PRIMARY KEY (map_id, request_id);
ALTER TABLE ONLY public.pathfinder_revisions
    ADD CONSTRAINT pathfinder_revisions_pkey PRIMARY KEY (id);
CREATE INDEX pathfinder_maps_by_expiry ON public.pathfinder_maps USING btree (expires) WHERE (expires > 0);
CREATE INDEX pathfinder_maps_by_revision ON public.pathfinder_maps USING btree (revision);
CREATE INDEX pathfinder_receipts_by_age ON public.pathfinder_receipts USING btree (written);
CREATE INDEX pathfinder_revisions_by_parent ON public.pathfinder_revisions USING btree (parent);
