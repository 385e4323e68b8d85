-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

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

CREATE FUNCTION public.refuse_audit_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN RAISE EXCEPTION 'the audit is append-only'; END $$;


SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);


CREATE TABLE public.alerts (
    id integer NOT NULL,
    version integer NOT NULL,
    kind text NOT NULL,
    patient_id integer,
    phone_id integer,
    open_key text,
    state text NOT NULL,
    level text,
    reasons json NOT NULL,
    paging boolean NOT NULL,
    paged_for json NOT NULL,
    paged_spo2 integer,
    step integer NOT NULL,
    rounds integer NOT NULL,
    due_at timestamp without time zone,
    owner_id integer,
    paged_id integer,
    notice_at timestamp without time zone,
    opened_at timestamp without time zone NOT NULL,
    first_paged_at timestamp without time zone,
    accepted_at timestamp without time zone,
    closed_at timestamp without time zone,
    outcome text,
    CONSTRAINT ck_alerts_next_page_until_closed CHECK (((state = 'closed'::text) = (due_at IS NULL)))
);


CREATE SEQUENCE public.alerts_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.alerts_id_seq OWNED BY public.alerts.id;


CREATE TABLE public.assessments (
    id bigint NOT NULL,
    patient_id integer NOT NULL,
    check_in integer NOT NULL,
    at timestamp without time zone NOT NULL,
    given json NOT NULL,
    level text,
    reasons json NOT NULL,
    model text,
    published_risk double precision,
    triage_risk double precision,
    protocol_version text NOT NULL
);


CREATE SEQUENCE public.assessments_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.assessments_id_seq OWNED BY public.assessments.id;


CREATE TABLE public.audit (
    id bigint NOT NULL,
    at timestamp without time zone NOT NULL,
    actor text NOT NULL,
    action text NOT NULL,
    patient_id integer,
    alert_id integer,
    detail text
);


CREATE SEQUENCE public.audit_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.audit_id_seq OWNED BY public.audit.id;


CREATE TABLE public.check_ins (
    patient_id integer NOT NULL,
    number integer NOT NULL,
    source text NOT NULL,
    progress text NOT NULL,
    started_at timestamp without time zone NOT NULL,
    updated_at timestamp without time zone NOT NULL,
    answers json NOT NULL,
    level text,
    reasons json NOT NULL,
    model text,
    published_risk double precision,
    triage_risk double precision,
    protocol_version text NOT NULL
);


CREATE TABLE public.credentials (
    staff_id integer NOT NULL,
    link_digest text,
    link_expires_at timestamp without time zone,
    password_hash text,
    totp_seed text NOT NULL,
    key_check text,
    totp_step integer NOT NULL,
    wrong_codes integer NOT NULL,
    wrong_code_at timestamp without time zone
);


CREATE TABLE public.erased_messages (
    sid text NOT NULL,
    at timestamp without time zone NOT NULL
);


CREATE TABLE public.heartbeats (
    name text NOT NULL,
    at timestamp without time zone NOT NULL
);


CREATE TABLE public.history (
    id bigint NOT NULL,
    at timestamp without time zone NOT NULL,
    patient_id integer,
    alert_id integer,
    author text,
    text text NOT NULL
);


CREATE SEQUENCE public.history_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.history_id_seq OWNED BY public.history.id;


CREATE TABLE public.hospital_assessments (
    id integer NOT NULL,
    patient_id integer NOT NULL,
    at timestamp without time zone NOT NULL,
    author text NOT NULL,
    given json NOT NULL,
    from_home json NOT NULL,
    scores json NOT NULL
);


CREATE SEQUENCE public.hospital_assessments_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.hospital_assessments_id_seq OWNED BY public.hospital_assessments.id;


CREATE TABLE public.inbox (
    id bigint NOT NULL,
    sid text NOT NULL,
    phone_id integer NOT NULL,
    patient_id integer,
    channel text NOT NULL,
    body text NOT NULL,
    button text,
    media integer NOT NULL,
    sent_at timestamp without time zone,
    received_at timestamp without time zone NOT NULL
);


CREATE SEQUENCE public.inbox_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.inbox_id_seq OWNED BY public.inbox.id;


CREATE TABLE public.outbox (
    id bigint NOT NULL,
    key text NOT NULL,
    kind text NOT NULL,
    phone_id integer NOT NULL,
    patient_id integer,
    alert_id integer,
    staff_id integer,
    channel text NOT NULL,
    body text,
    asks text,
    urgent boolean NOT NULL,
    lane text,
    priority integer NOT NULL,
    created_at timestamp without time zone NOT NULL,
    send_at timestamp without time zone,
    expires_at timestamp without time zone,
    attempts integer NOT NULL,
    status text NOT NULL,
    sid text,
    error_code integer
);


CREATE SEQUENCE public.outbox_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.outbox_id_seq OWNED BY public.outbox.id;


CREATE TABLE public.patients (
    id integer NOT NULL,
    phone_id integer NOT NULL,
    former_phone_ids json NOT NULL,
    version integer NOT NULL,
    name text NOT NULL,
    known_as text NOT NULL,
    date_of_birth date NOT NULL,
    sex text NOT NULL,
    nhs_number text,
    ethnicity text,
    site text,
    address text,
    next_of_kin text,
    hypertension boolean,
    pregnant boolean NOT NULL,
    home_oxygen boolean NOT NULL,
    shielding boolean,
    risk_factors text,
    has_oximeter boolean,
    oximeter_tag text,
    oximeter_lent_on date,
    oximeter_returned_on date,
    usual_spo2 integer,
    usual_spo2_reason text,
    channel text NOT NULL,
    language text NOT NULL,
    timezone text NOT NULL,
    prompt_times text NOT NULL,
    onset_date date NOT NULL,
    last_day date NOT NULL,
    enrolled_at timestamp without time zone NOT NULL,
    ends_at timestamp without time zone NOT NULL,
    left_at timestamp without time zone,
    status text NOT NULL,
    next_prompt_at timestamp without time zone,
    level text,
    last_level text,
    out_of_touch text,
    memory text NOT NULL,
    admitted boolean,
    admitted_on date,
    died_on date
);


CREATE SEQUENCE public.patients_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.patients_id_seq OWNED BY public.patients.id;


CREATE TABLE public.phones (
    id integer NOT NULL,
    number text NOT NULL,
    whatsapp_id text,
    whatsapp_address text,
    whatsapp_seen_at timestamp without time zone,
    opted_out boolean NOT NULL,
    blocked boolean NOT NULL,
    memory text NOT NULL,
    wake_at timestamp without time zone
);


CREATE SEQUENCE public.phones_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.phones_id_seq OWNED BY public.phones.id;


CREATE TABLE public.polls (
    address text NOT NULL,
    read_from timestamp without time zone NOT NULL,
    polled_at timestamp without time zone NOT NULL
);


CREATE TABLE public.protocols (
    version text NOT NULL,
    content text NOT NULL,
    adopted_at timestamp without time zone NOT NULL
);


CREATE TABLE public.senders (
    lane text NOT NULL,
    clear_at timestamp without time zone NOT NULL,
    booked_until timestamp without time zone NOT NULL
);


CREATE TABLE public.sessions (
    digest text NOT NULL,
    staff_id integer NOT NULL,
    started_at timestamp without time zone NOT NULL,
    seen_at timestamp without time zone NOT NULL
);


CREATE TABLE public.shifts (
    id integer NOT NULL,
    staff_id integer NOT NULL,
    "position" integer NOT NULL,
    starts_at timestamp without time zone NOT NULL,
    ends_at timestamp without time zone NOT NULL
);


CREATE SEQUENCE public.shifts_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.shifts_id_seq OWNED BY public.shifts.id;


CREATE TABLE public.staff (
    id integer NOT NULL,
    name text NOT NULL,
    email text NOT NULL,
    phone_id integer,
    role text NOT NULL,
    added_at timestamp without time zone NOT NULL,
    removed_at timestamp without time zone
);


CREATE SEQUENCE public.staff_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.staff_id_seq OWNED BY public.staff.id;


CREATE TABLE public.tokens (
    id integer NOT NULL,
    name text NOT NULL,
    digest text NOT NULL,
    created_at timestamp without time zone NOT NULL,
    revoked_at timestamp without time zone
);


CREATE SEQUENCE public.tokens_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.tokens_id_seq OWNED BY public.tokens.id;


ALTER TABLE ONLY public.alerts ALTER COLUMN id SET DEFAULT nextval('public.alerts_id_seq'::regclass);


ALTER TABLE ONLY public.assessments ALTER COLUMN id SET DEFAULT nextval('public.assessments_id_seq'::regclass);


ALTER TABLE ONLY public.audit ALTER COLUMN id SET DEFAULT nextval('public.audit_id_seq'::regclass);


ALTER TABLE ONLY public.history ALTER COLUMN id SET DEFAULT nextval('public.history_id_seq'::regclass);


ALTER TABLE ONLY public.hospital_assessments ALTER COLUMN id SET DEFAULT nextval('public.hospital_assessments_id_seq'::regclass);


ALTER TABLE ONLY public.inbox ALTER COLUMN id SET DEFAULT nextval('public.inbox_id_seq'::regclass);


ALTER TABLE ONLY public.outbox ALTER COLUMN id SET DEFAULT nextval('public.outbox_id_seq'::regclass);


ALTER TABLE ONLY public.patients ALTER COLUMN id SET DEFAULT nextval('public.patients_id_seq'::regclass);


ALTER TABLE ONLY public.phones ALTER COLUMN id SET DEFAULT nextval('public.phones_id_seq'::regclass);


ALTER TABLE ONLY public.shifts ALTER COLUMN id SET DEFAULT nextval('public.shifts_id_seq'::regclass);


ALTER TABLE ONLY public.staff ALTER COLUMN id SET DEFAULT nextval('public.staff_id_seq'::regclass);


ALTER TABLE ONLY public.tokens ALTER COLUMN id SET DEFAULT nextval('public.tokens_id_seq'::regclass);


INSERT INTO public.alembic_version VALUES
	('0001');


INSERT INTO public.alerts VALUES
	(1, 5, 'clinical', 1, 3, NULL, 'closed', 'red', '[{"code":"score:red","level":"red","text":"RECAP-O2 risk 19.8%"},{"code":"small_effort","level":"amber","text":"Breathless on small effort"}]', true, '["score:red"]', 95, 1, 1, NULL, 1, 2, NULL, '2022-01-10 10:00:00', '2022-01-10 10:00:00', '2022-01-10 10:00:00', '2022-01-10 10:00:00', 'seen_in_person'),
	(11, 6, 'clinical', 20, 40, 'clinical:patient:20', 'accepted', 'red', '[{"code":"spo2:low_twice","level":"red","text":"Oxygen 94%, still low on the repeat"},{"code":"score:red","level":"red","text":"RECAP-O2 risk 25.5%"},{"code":"small_effort","level":"amber","text":"Breathless on small effort"}]', true, '["score:red","spo2:low_twice"]', 94, 1, 2, '2022-01-11 10:28:10', 2, 2, '2022-01-11 09:58:10', '2022-01-11 09:28:10', '2022-01-11 09:28:10', '2022-01-11 09:28:10', NULL, NULL),
	(2, 2, 'silence', 9, 19, 'silence:patient:9', 'open', NULL, '[{"code":"unfinished","level":"amber","text":"Stopped replying part-way through the check-in"}]', false, '[]', NULL, 0, 0, '2022-01-11 12:00:00', NULL, NULL, NULL, '2022-01-10 23:00:00', NULL, NULL, NULL, NULL),
	(4, 2, 'clinical', 10, 21, 'clinical:patient:10', 'open', 'amber', '[{"code":"no_reading","level":"amber","text":"Has an oximeter but gave no reading"}]', false, '[]', NULL, 0, 0, '2022-01-11 13:00:00', NULL, NULL, '2022-01-11 09:30:00', '2022-01-11 09:00:00', NULL, NULL, NULL, NULL),
	(5, 2, 'silence', 10, 21, 'silence:patient:10', 'open', 'amber', '[{"code":"unfinished","level":"amber","text":"Stopped replying part-way through the check-in"}]', false, '[]', NULL, 0, 0, '2022-01-11 13:00:00', NULL, NULL, '2022-01-11 09:30:00', '2022-01-11 09:00:00', NULL, NULL, NULL, NULL),
	(6, 2, 'call_due', 7, 15, 'call_due:patient:7', 'open', NULL, '[{"code":"call_due","level":"amber","text":"Check-in due by telephone"}]', false, '[]', NULL, 0, 0, '2022-01-11 13:00:00', NULL, NULL, '2022-01-11 09:30:00', '2022-01-11 09:00:00', NULL, NULL, NULL, NULL),
	(12, 2, 'clinical', 21, 42, 'clinical:patient:21', 'open', 'emergency', '[{"code":"chest_pain","level":"emergency","text":"Chest pain"}]', true, '["chest_pain"]', NULL, 1, 1, '2022-01-11 09:33:10', NULL, 2, '2022-01-11 09:58:10', '2022-01-11 09:28:10', '2022-01-11 09:28:10', NULL, NULL, NULL),
	(3, 4, 'clinical', 11, 23, NULL, 'closed', 'red', '[{"code":"spo2:not_repeated","level":"red","text":"Oxygen 94%, and no repeat reading"}]', true, '["spo2:not_repeated"]', 94, 1, 1, NULL, 1, 2, NULL, '2022-01-11 08:25:00', '2022-01-11 09:25:00', '2022-01-11 09:28:00', '2022-01-11 09:28:00', 'advice_given'),
	(7, 2, 'opt_out', 4, 9, 'opt_out:patient:4', 'open', NULL, '[{"code":"opt_out","level":"amber","text":"Opted out of messages"}]', false, '[]', NULL, 0, 0, '2022-01-11 13:28:00', NULL, NULL, '2022-01-11 09:58:00', '2022-01-11 09:28:00', NULL, NULL, NULL, NULL),
	(8, 3, 'clinical', 13, 27, 'clinical:patient:13', 'open', 'amber', '[{"code":"spo2:low","level":"amber","text":"Oxygen 94%"}]', false, '[]', NULL, 0, 0, '2022-01-11 13:28:00', NULL, NULL, '2022-01-11 09:58:00', '2022-01-11 09:28:00', NULL, NULL, NULL, NULL),
	(9, 2, 'unread', 16, 33, 'unread:patient:16', 'open', NULL, '[{"code":"unread","level":"amber","text":"Sent a message that we could not read"}]', false, '[]', NULL, 0, 0, '2022-01-11 10:28:00', NULL, NULL, '2022-01-11 09:58:00', '2022-01-11 09:28:00', NULL, NULL, NULL, NULL),
	(10, 2, 'unread', 19, 38, 'unread:patient:19', 'open', NULL, '[{"code":"worrying","level":"amber","text":"Sent a message that we could not read, and that may be urgent"}]', false, '[]', NULL, 0, 0, '2022-01-11 09:43:10', NULL, NULL, '2022-01-11 09:58:10', '2022-01-11 09:28:10', NULL, NULL, NULL, NULL);


INSERT INTO public.assessments VALUES
	(1, 1, 1, '2022-01-10 10:00:00', '{"danger":false}', NULL, '[]', NULL, NULL, NULL, 'riverside-1'),
	(2, 1, 1, '2022-01-10 10:00:00', '{"spo2":95,"pulse":80}', 'amber', '[{"code":"score:amber","level":"amber","text":"RECAP-O2 risk 2.8%"}]', 'recap-o2', NULL, 0.027922573784072997, 'riverside-1'),
	(3, 1, 1, '2022-01-10 10:00:00', '{"breathlessness":"small_effort"}', 'amber', '[{"code":"small_effort","level":"amber","text":"Breathless on small effort"},{"code":"score:amber","level":"amber","text":"RECAP-O2 risk 6.7%"}]', 'recap-o2', NULL, 0.06723245058784999, 'riverside-1'),
	(4, 1, 1, '2022-01-10 10:00:00', '{"fatigue":"too_tired"}', 'red', '[{"code":"score:red","level":"red","text":"RECAP-O2 risk 19.8%"},{"code":"small_effort","level":"amber","text":"Breathless on small effort"}]', 'recap-o2', 0.1978161114414181, 0.1978161114414181, 'riverside-1'),
	(5, 1, 1, '2022-01-10 10:00:00', '{"trend":"same_or_better"}', 'red', '[{"code":"score:red","level":"red","text":"RECAP-O2 risk 19.8%"},{"code":"small_effort","level":"amber","text":"Breathless on small effort"}]', 'recap-o2', 0.1978161114414181, 0.1978161114414181, 'riverside-1'),
	(6, 1, 1, '2022-01-10 10:00:00', '{"fever":"none"}', 'red', '[{"code":"score:red","level":"red","text":"RECAP-O2 risk 19.8%"},{"code":"small_effort","level":"amber","text":"Breathless on small effort"}]', 'recap-o2', 0.1978161114414181, 0.1978161114414181, 'riverside-1'),
	(7, 1, 1, '2022-01-10 10:00:00', '{"aches":"none"}', 'red', '[{"code":"score:red","level":"red","text":"RECAP-O2 risk 19.8%"},{"code":"small_effort","level":"amber","text":"Breathless on small effort"}]', 'recap-o2', 0.1978161114414181, 0.1978161114414181, 'riverside-1'),
	(8, 1, 1, '2022-01-10 10:00:00', '{"alertness":"usual"}', 'red', '[{"code":"score:red","level":"red","text":"RECAP-O2 risk 19.8%"},{"code":"small_effort","level":"amber","text":"Breathless on small effort"}]', 'recap-o2', 0.1978161114414181, 0.1978161114414181, 'riverside-1'),
	(9, 1, 1, '2022-01-10 10:00:00', '{"breathing_rate":16}', 'red', '[{"code":"score:red","level":"red","text":"RECAP-O2 risk 19.8%"},{"code":"small_effort","level":"amber","text":"Breathless on small effort"}]', 'recap-o2', 0.1978161114414181, 0.1978161114414181, 'riverside-1'),
	(10, 2, 1, '2022-01-10 10:00:00', '{"danger":false}', NULL, '[]', NULL, NULL, NULL, 'riverside-1'),
	(11, 2, 1, '2022-01-10 10:00:00', '{"spo2":98,"pulse":70}', NULL, '[]', 'recap-o2', NULL, 0.003204466657556872, 'riverside-1'),
	(12, 2, 1, '2022-01-10 10:00:00', '{"breathlessness":"none"}', NULL, '[]', 'recap-o2', NULL, 0.003204466657556872, 'riverside-1'),
	(13, 2, 1, '2022-01-10 10:00:00', '{"fatigue":"none"}', NULL, '[]', 'recap-o2', 0.003204466657556872, 0.003204466657556872, 'riverside-1'),
	(14, 2, 1, '2022-01-10 10:00:00', '{"fever":"none"}', NULL, '[]', 'recap-o2', 0.003204466657556872, 0.003204466657556872, 'riverside-1'),
	(15, 2, 1, '2022-01-10 10:00:00', '{"aches":"none"}', NULL, '[]', 'recap-o2', 0.003204466657556872, 0.003204466657556872, 'riverside-1'),
	(16, 2, 1, '2022-01-10 10:00:00', '{"alertness":"usual"}', NULL, '[]', 'recap-o2', 0.003204466657556872, 0.003204466657556872, 'riverside-1'),
	(17, 2, 1, '2022-01-10 10:00:00', '{"spo2_after_steps":98}', 'green', '[]', 'recap-o2', 0.003204466657556872, 0.003204466657556872, 'riverside-1'),
	(18, 3, 1, '2022-01-10 10:00:00', '{"danger":false}', NULL, '[]', NULL, NULL, NULL, 'riverside-1'),
	(19, 3, 1, '2022-01-10 10:00:00', '{"spo2":98,"pulse":70}', NULL, '[]', 'recap-o2', NULL, 0.004772980114763184, 'riverside-1'),
	(20, 3, 1, '2022-01-10 10:00:00', '{"breathlessness":"none"}', NULL, '[]', 'recap-o2', NULL, 0.004772980114763184, 'riverside-1'),
	(21, 3, 1, '2022-01-10 10:00:00', '{"fatigue":"none"}', NULL, '[]', 'recap-o2', 0.004772980114763184, 0.004772980114763184, 'riverside-1'),
	(22, 3, 1, '2022-01-10 10:00:00', '{"fever":"none"}', NULL, '[]', 'recap-o2', 0.004772980114763184, 0.004772980114763184, 'riverside-1'),
	(23, 3, 1, '2022-01-10 10:00:00', '{"aches":"none"}', NULL, '[]', 'recap-o2', 0.004772980114763184, 0.004772980114763184, 'riverside-1'),
	(24, 3, 1, '2022-01-10 10:00:00', '{"alertness":"usual"}', NULL, '[]', 'recap-o2', 0.004772980114763184, 0.004772980114763184, 'riverside-1'),
	(25, 3, 1, '2022-01-10 10:00:00', '{"spo2_after_steps":98}', 'green', '[]', 'recap-o2', 0.004772980114763184, 0.004772980114763184, 'riverside-1'),
	(26, 4, 1, '2022-01-10 10:00:00', '{"danger":false}', NULL, '[]', NULL, NULL, NULL, 'riverside-1'),
	(27, 4, 1, '2022-01-10 10:00:00', '{"spo2":98,"pulse":70}', NULL, '[]', 'recap-o2', NULL, 0.003204466657556872, 'riverside-1'),
	(28, 4, 1, '2022-01-10 10:00:00', '{"breathlessness":"none"}', NULL, '[]', 'recap-o2', NULL, 0.003204466657556872, 'riverside-1'),
	(29, 4, 1, '2022-01-10 10:00:00', '{"fatigue":"none"}', NULL, '[]', 'recap-o2', 0.003204466657556872, 0.003204466657556872, 'riverside-1'),
	(30, 4, 1, '2022-01-10 10:00:00', '{"fever":"none"}', NULL, '[]', 'recap-o2', 0.003204466657556872, 0.003204466657556872, 'riverside-1'),
	(31, 4, 1, '2022-01-10 10:00:00', '{"aches":"none"}', NULL, '[]', 'recap-o2', 0.003204466657556872, 0.003204466657556872, 'riverside-1'),
	(32, 4, 1, '2022-01-10 10:00:00', '{"alertness":"usual"}', NULL, '[]', 'recap-o2', 0.003204466657556872, 0.003204466657556872, 'riverside-1'),
	(33, 4, 1, '2022-01-10 10:00:00', '{"spo2_after_steps":98}', 'green', '[]', 'recap-o2', 0.003204466657556872, 0.003204466657556872, 'riverside-1'),
	(34, 5, 1, '2022-01-10 10:00:00', '{"danger":false}', NULL, '[]', NULL, NULL, NULL, 'riverside-1'),
	(35, 5, 1, '2022-01-10 10:00:00', '{"spo2":98,"pulse":70}', NULL, '[]', 'recap-o2', NULL, 0.003204466657556872, 'riverside-1'),
	(36, 5, 1, '2022-01-10 10:00:00', '{"breathlessness":"none"}', NULL, '[]', 'recap-o2', NULL, 0.003204466657556872, 'riverside-1'),
	(37, 5, 1, '2022-01-10 10:00:00', '{"fatigue":"none"}', NULL, '[]', 'recap-o2', 0.003204466657556872, 0.003204466657556872, 'riverside-1'),
	(38, 5, 1, '2022-01-10 10:00:00', '{"fever":"none"}', NULL, '[]', 'recap-o2', 0.003204466657556872, 0.003204466657556872, 'riverside-1'),
	(39, 5, 1, '2022-01-10 10:00:00', '{"aches":"none"}', NULL, '[]', 'recap-o2', 0.003204466657556872, 0.003204466657556872, 'riverside-1'),
	(40, 5, 1, '2022-01-10 10:00:00', '{"alertness":"usual"}', NULL, '[]', 'recap-o2', 0.003204466657556872, 0.003204466657556872, 'riverside-1'),
	(41, 5, 1, '2022-01-10 10:00:00', '{}', 'green', '[]', 'recap-o2', 0.003204466657556872, 0.003204466657556872, 'riverside-1'),
	(42, 6, 1, '2022-01-10 10:00:00', '{"danger":false}', NULL, '[]', 'recap-gp', NULL, 0.01536770556527555, 'riverside-1'),
	(43, 6, 1, '2022-01-10 10:00:00', '{"breathlessness":"none"}', NULL, '[]', 'recap-gp', NULL, 0.01536770556527555, 'riverside-1'),
	(44, 6, 1, '2022-01-10 10:00:00', '{"fatigue":"none"}', NULL, '[]', 'recap-gp', NULL, 0.01536770556527555, 'riverside-1'),
	(45, 6, 1, '2022-01-10 10:00:00', '{"fever":"none"}', NULL, '[]', 'recap-gp', 0.008836400460607715, 0.01536770556527555, 'riverside-1'),
	(46, 6, 1, '2022-01-10 10:00:00', '{"aches":"none"}', NULL, '[]', 'recap-gp', 0.008836400460607715, 0.01536770556527555, 'riverside-1'),
	(47, 6, 1, '2022-01-10 10:00:00', '{"alertness":"usual"}', 'green', '[]', 'recap-gp', 0.008836400460607715, 0.01536770556527555, 'riverside-1'),
	(48, 7, 1, '2022-01-10 10:00:00', '{"danger":false,"spo2":97,"breathlessness":"none","fatigue":"none"}', 'green', '[]', 'recap-o2', 0.004451733660103615, 0.004451733660103615, 'riverside-1'),
	(49, 8, 1, '2022-01-10 10:00:00', '{"danger":false}', NULL, '[]', NULL, NULL, NULL, 'riverside-1'),
	(50, 8, 1, '2022-01-10 10:00:00', '{"spo2":98,"pulse":70}', NULL, '[]', 'recap-o2', NULL, 0.003204466657556872, 'riverside-1'),
	(51, 8, 1, '2022-01-10 10:00:00', '{"breathlessness":"none"}', NULL, '[]', 'recap-o2', NULL, 0.003204466657556872, 'riverside-1'),
	(52, 8, 1, '2022-01-10 10:00:00', '{"fatigue":"none"}', NULL, '[]', 'recap-o2', 0.003204466657556872, 0.003204466657556872, 'riverside-1'),
	(53, 8, 1, '2022-01-10 10:00:00', '{"fever":"none"}', NULL, '[]', 'recap-o2', 0.003204466657556872, 0.003204466657556872, 'riverside-1'),
	(54, 8, 1, '2022-01-10 10:00:00', '{"aches":"none"}', NULL, '[]', 'recap-o2', 0.003204466657556872, 0.003204466657556872, 'riverside-1'),
	(55, 8, 1, '2022-01-10 10:00:00', '{"alertness":"usual"}', NULL, '[]', 'recap-o2', 0.003204466657556872, 0.003204466657556872, 'riverside-1'),
	(56, 8, 1, '2022-01-10 10:00:00', '{"spo2_after_steps":98}', 'green', '[]', 'recap-o2', 0.003204466657556872, 0.003204466657556872, 'riverside-1'),
	(57, 9, 1, '2022-01-10 19:00:00', '{"danger":false}', NULL, '[]', NULL, NULL, NULL, 'riverside-1'),
	(58, 9, 1, '2022-01-10 19:00:00', '{"spo2":98,"pulse":70}', NULL, '[]', 'recap-o2', NULL, 0.003204466657556872, 'riverside-1'),
	(59, 9, 1, '2022-01-10 23:00:00', '{}', NULL, '[]', 'recap-o2', NULL, 0.003204466657556872, 'riverside-1'),
	(60, 10, 1, '2022-01-11 05:00:00', '{"danger":false}', NULL, '[]', NULL, NULL, NULL, 'riverside-1'),
	(61, 11, 1, '2022-01-11 08:25:00', '{"danger":false}', NULL, '[]', NULL, NULL, NULL, 'riverside-1'),
	(62, 11, 1, '2022-01-11 08:25:00', '{"spo2":94,"pulse":80}', 'amber', '[{"code":"spo2:low","level":"amber","text":"Oxygen 94%"}]', 'recap-o2', NULL, 0.011891131644386972, 'riverside-1'),
	(63, 10, 1, '2022-01-11 09:00:00', '{}', 'amber', '[{"code":"no_reading","level":"amber","text":"Has an oximeter but gave no reading"}]', 'recap-gp', NULL, 0.01536770556527555, 'riverside-1'),
	(64, 11, 1, '2022-01-11 09:25:00', '{}', 'red', '[{"code":"spo2:not_repeated","level":"red","text":"Oxygen 94%, and no repeat reading"}]', 'recap-o2', NULL, 0.011891131644386972, 'riverside-1'),
	(65, 2, 2, '2022-01-11 09:28:00', '{"danger":false}', NULL, '[]', NULL, NULL, NULL, 'riverside-1'),
	(66, 2, 2, '2022-01-11 09:28:00', '{"spo2":97,"pulse":72}', NULL, '[]', 'recap-o2', NULL, 0.004451733660103615, 'riverside-1'),
	(67, 13, 1, '2022-01-11 09:28:00', '{"danger":false}', NULL, '[]', NULL, NULL, NULL, 'riverside-1'),
	(68, 13, 1, '2022-01-11 09:28:00', '{"spo2":94,"pulse":80}', 'amber', '[{"code":"spo2:low","level":"amber","text":"Oxygen 94%"}]', 'recap-o2', NULL, 0.011891131644386972, 'riverside-1'),
	(69, 14, 1, '2022-01-11 09:28:00', '{"danger":false}', NULL, '[]', NULL, NULL, NULL, 'riverside-1'),
	(70, 14, 1, '2022-01-11 09:28:00', '{"spo2":98,"pulse":89}', NULL, '[]', 'recap-o2', NULL, 0.003204466657556872, 'riverside-1'),
	(71, 15, 1, '2022-01-11 09:28:00', '{"danger":false}', NULL, '[]', NULL, NULL, NULL, 'riverside-1'),
	(72, 15, 1, '2022-01-11 09:28:00', '{"spo2":96,"pulse":70}', NULL, '[]', 'recap-o2', NULL, 0.006181460891611154, 'riverside-1'),
	(73, 16, 1, '2022-01-11 09:28:00', '{"danger":false}', NULL, '[]', NULL, NULL, NULL, 'riverside-1'),
	(74, 17, 1, '2022-01-11 09:28:00', '{"danger":false}', NULL, '[]', NULL, NULL, NULL, 'riverside-1'),
	(75, 17, 1, '2022-01-11 09:28:00', '{"spo2":98,"pulse":70}', NULL, '[]', 'recap-o2', NULL, 0.003204466657556872, 'riverside-1'),
	(76, 17, 1, '2022-01-11 09:28:00', '{"breathlessness":"none"}', NULL, '[]', 'recap-o2', NULL, 0.003204466657556872, 'riverside-1'),
	(77, 17, 1, '2022-01-11 09:28:00', '{"fatigue":"none"}', NULL, '[]', 'recap-o2', 0.003204466657556872, 0.003204466657556872, 'riverside-1'),
	(78, 17, 1, '2022-01-11 09:28:00', '{"fever":"none"}', NULL, '[]', 'recap-o2', 0.003204466657556872, 0.003204466657556872, 'riverside-1'),
	(79, 17, 1, '2022-01-11 09:28:00', '{"aches":"none"}', NULL, '[]', 'recap-o2', 0.003204466657556872, 0.003204466657556872, 'riverside-1'),
	(80, 17, 1, '2022-01-11 09:28:00', '{"alertness":"usual"}', NULL, '[]', 'recap-o2', 0.003204466657556872, 0.003204466657556872, 'riverside-1'),
	(81, 17, 1, '2022-01-11 09:28:00', '{"spo2_after_steps":98}', 'green', '[]', 'recap-o2', 0.003204466657556872, 0.003204466657556872, 'riverside-1'),
	(82, 18, 1, '2022-01-11 09:28:10', '{"danger":false}', NULL, '[]', NULL, NULL, NULL, 'riverside-1'),
	(83, 18, 1, '2022-01-11 09:28:10', '{"spo2":98,"pulse":70}', NULL, '[]', 'recap-o2', NULL, 0.003911169526191858, 'riverside-1'),
	(84, 18, 1, '2022-01-11 09:28:10', '{"breathlessness":"none"}', NULL, '[]', 'recap-o2', NULL, 0.003911169526191858, 'riverside-1'),
	(85, 18, 1, '2022-01-11 09:28:10', '{"fatigue":"none"}', NULL, '[]', 'recap-o2', 0.003911169526191858, 0.003911169526191858, 'riverside-1'),
	(86, 18, 1, '2022-01-11 09:28:10', '{"fever":"none"}', NULL, '[]', 'recap-o2', 0.003911169526191858, 0.003911169526191858, 'riverside-1'),
	(87, 18, 1, '2022-01-11 09:28:10', '{"aches":"none"}', NULL, '[]', 'recap-o2', 0.003911169526191858, 0.003911169526191858, 'riverside-1'),
	(88, 18, 1, '2022-01-11 09:28:10', '{"alertness":"usual"}', NULL, '[]', 'recap-o2', 0.003911169526191858, 0.003911169526191858, 'riverside-1'),
	(89, 18, 1, '2022-01-11 09:28:10', '{"spo2_after_steps":98}', 'green', '[]', 'recap-o2', 0.003911169526191858, 0.003911169526191858, 'riverside-1'),
	(90, 19, 1, '2022-01-11 09:28:10', '{"danger":false}', NULL, '[]', NULL, NULL, NULL, 'riverside-1'),
	(91, 19, 1, '2022-01-11 09:28:10', '{"spo2":98,"pulse":70}', NULL, '[]', 'recap-o2', NULL, 0.003204466657556872, 'riverside-1'),
	(92, 19, 1, '2022-01-11 09:28:10', '{"breathlessness":"none"}', NULL, '[]', 'recap-o2', NULL, 0.003204466657556872, 'riverside-1'),
	(93, 19, 1, '2022-01-11 09:28:10', '{"fatigue":"none"}', NULL, '[]', 'recap-o2', 0.003204466657556872, 0.003204466657556872, 'riverside-1'),
	(94, 19, 1, '2022-01-11 09:28:10', '{"fever":"none"}', NULL, '[]', 'recap-o2', 0.003204466657556872, 0.003204466657556872, 'riverside-1'),
	(95, 19, 1, '2022-01-11 09:28:10', '{"aches":"none"}', NULL, '[]', 'recap-o2', 0.003204466657556872, 0.003204466657556872, 'riverside-1'),
	(96, 19, 1, '2022-01-11 09:28:10', '{"alertness":"usual"}', NULL, '[]', 'recap-o2', 0.003204466657556872, 0.003204466657556872, 'riverside-1'),
	(97, 19, 1, '2022-01-11 09:28:10', '{"spo2_after_steps":98}', 'green', '[]', 'recap-o2', 0.003204466657556872, 0.003204466657556872, 'riverside-1'),
	(98, 20, 1, '2022-01-11 09:28:10', '{"danger":false}', NULL, '[]', NULL, NULL, NULL, 'riverside-1'),
	(99, 20, 1, '2022-01-11 09:28:10', '{"spo2":94,"pulse":80}', 'amber', '[{"code":"spo2:low","level":"amber","text":"Oxygen 94%"},{"code":"score:amber","level":"amber","text":"RECAP-O2 risk 3.8%"}]', 'recap-o2', NULL, 0.03841998550156529, 'riverside-1'),
	(100, 20, 1, '2022-01-11 09:28:10', '{"spo2":94,"pulse":80}', 'red', '[{"code":"spo2:low_twice","level":"red","text":"Oxygen 94%, still low on the repeat"},{"code":"score:amber","level":"amber","text":"RECAP-O2 risk 3.8%"}]', 'recap-o2', NULL, 0.03841998550156529, 'riverside-1'),
	(101, 20, 1, '2022-01-11 09:28:10', '{"breathlessness":"small_effort"}', 'red', '[{"code":"spo2:low_twice","level":"red","text":"Oxygen 94%, still low on the repeat"},{"code":"small_effort","level":"amber","text":"Breathless on small effort"},{"code":"score:amber","level":"amber","text":"RECAP-O2 risk 9.1%"}]', 'recap-o2', NULL, 0.09112296101485594, 'riverside-1'),
	(102, 20, 1, '2022-01-11 09:28:10', '{"fatigue":"too_tired"}', 'red', '[{"code":"spo2:low_twice","level":"red","text":"Oxygen 94%, still low on the repeat"},{"code":"score:red","level":"red","text":"RECAP-O2 risk 25.5%"},{"code":"small_effort","level":"amber","text":"Breathless on small effort"}]', 'recap-o2', 0.25540308417252355, 0.25540308417252355, 'riverside-1'),
	(103, 20, 1, '2022-01-11 09:28:10', '{"trend":"same_or_better"}', 'red', '[{"code":"spo2:low_twice","level":"red","text":"Oxygen 94%, still low on the repeat"},{"code":"score:red","level":"red","text":"RECAP-O2 risk 25.5%"},{"code":"small_effort","level":"amber","text":"Breathless on small effort"}]', 'recap-o2', 0.25540308417252355, 0.25540308417252355, 'riverside-1'),
	(104, 20, 1, '2022-01-11 09:28:10', '{"fever":"feverish"}', 'red', '[{"code":"spo2:low_twice","level":"red","text":"Oxygen 94%, still low on the repeat"},{"code":"score:red","level":"red","text":"RECAP-O2 risk 25.5%"},{"code":"small_effort","level":"amber","text":"Breathless on small effort"}]', 'recap-o2', 0.25540308417252355, 0.25540308417252355, 'riverside-1'),
	(105, 20, 1, '2022-01-11 09:28:10', '{"temperature":38.4}', 'red', '[{"code":"spo2:low_twice","level":"red","text":"Oxygen 94%, still low on the repeat"},{"code":"score:red","level":"red","text":"RECAP-O2 risk 25.5%"},{"code":"small_effort","level":"amber","text":"Breathless on small effort"}]', 'recap-o2', 0.25540308417252355, 0.25540308417252355, 'riverside-1'),
	(106, 20, 1, '2022-01-11 09:28:10', '{"aches":"none"}', 'red', '[{"code":"spo2:low_twice","level":"red","text":"Oxygen 94%, still low on the repeat"},{"code":"score:red","level":"red","text":"RECAP-O2 risk 25.5%"},{"code":"small_effort","level":"amber","text":"Breathless on small effort"}]', 'recap-o2', 0.25540308417252355, 0.25540308417252355, 'riverside-1'),
	(107, 20, 1, '2022-01-11 09:28:10', '{"alertness":"usual"}', 'red', '[{"code":"spo2:low_twice","level":"red","text":"Oxygen 94%, still low on the repeat"},{"code":"score:red","level":"red","text":"RECAP-O2 risk 25.5%"},{"code":"small_effort","level":"amber","text":"Breathless on small effort"}]', 'recap-o2', 0.25540308417252355, 0.25540308417252355, 'riverside-1'),
	(108, 20, 1, '2022-01-11 09:28:10', '{"breathing_rate":16}', 'red', '[{"code":"spo2:low_twice","level":"red","text":"Oxygen 94%, still low on the repeat"},{"code":"score:red","level":"red","text":"RECAP-O2 risk 25.5%"},{"code":"small_effort","level":"amber","text":"Breathless on small effort"}]', 'recap-o2', 0.25540308417252355, 0.25540308417252355, 'riverside-1'),
	(109, 21, 1, '2022-01-11 09:28:10', '{"danger":true,"signs":["chest_pain"]}', 'emergency', '[{"code":"chest_pain","level":"emergency","text":"Chest pain"}]', NULL, NULL, NULL, 'riverside-1');


INSERT INTO public.audit VALUES
	(1, '2022-01-09 10:00:00', 'command line', 'protocol.adopt', NULL, NULL, 'recap-2022.1'),
	(2, '2022-01-10 10:00:00', 'command line', 'staff.add', NULL, NULL, 'staff:1 clinician'),
	(3, '2022-01-10 10:00:00', 'command line', 'staff.add', NULL, NULL, 'staff:2 clinician'),
	(4, '2022-01-10 10:00:00', 'command line', 'protocol.adopt', NULL, NULL, 'riverside-1'),
	(5, '2022-01-10 10:00:00', 'command line', 'rota.add', NULL, NULL, 'staff:2'),
	(6, '2022-01-10 10:00:00', 'command line', 'rota.add', NULL, NULL, 'staff:1'),
	(7, '2022-01-10 10:00:00', 'command line', 'staff.add', NULL, NULL, 'staff:3 admin'),
	(8, '2022-01-10 10:00:00', 'command line', 'account.link', NULL, NULL, 'staff:3'),
	(9, '2022-01-10 10:00:00', 'command line', 'account.link', NULL, NULL, 'staff:1'),
	(10, '2022-01-10 10:00:00', 'staff:1', 'account.set_up', NULL, NULL, NULL),
	(11, '2022-01-10 10:00:00', 'staff:1', 'sign_in', NULL, NULL, NULL),
	(12, '2022-01-10 10:00:00', 'command line', 'token.create', NULL, NULL, 'token:1'),
	(13, '2022-01-10 10:00:00', 'command line', 'token.revoke', NULL, NULL, 'token:1'),
	(14, '2022-01-10 10:00:00', 'command line', 'token.create', NULL, NULL, 'token:2'),
	(15, '2022-01-10 10:00:00', 'command line', 'patient.enrol', 1, NULL, NULL),
	(16, '2022-01-10 10:00:00', 'staff:1', 'patient.hospital_assessment', 1, NULL, NULL),
	(17, '2022-01-10 10:00:00', 'staff:1', 'patient.lend_oximeter', 1, NULL, NULL),
	(18, '2022-01-10 10:00:00', 'staff:1', 'alert.close', 1, 1, NULL),
	(19, '2022-01-10 10:00:00', 'command line', 'patient.enrol', 2, NULL, NULL),
	(20, '2022-01-10 10:00:00', 'command line', 'patient.enrol', 3, NULL, NULL),
	(21, '2022-01-10 10:00:00', 'command line', 'patient.enrol', 4, NULL, NULL),
	(22, '2022-01-10 10:00:00', 'command line', 'patient.enrol', 5, NULL, NULL),
	(23, '2022-01-10 10:00:00', 'staff:1', 'patient.pause', 5, NULL, NULL),
	(24, '2022-01-10 10:00:00', 'command line', 'patient.enrol', 6, NULL, NULL),
	(25, '2022-01-10 10:00:00', 'staff:1', 'patient.discharge', 6, NULL, NULL),
	(26, '2022-01-10 10:00:00', 'command line', 'patient.enrol', 7, NULL, NULL),
	(27, '2022-01-10 10:00:00', 'staff:1', 'patient.check_in', 7, NULL, NULL),
	(28, '2022-01-10 10:00:00', 'command line', 'patient.enrol', 8, NULL, NULL),
	(29, '2022-01-10 19:00:00', 'command line', 'patient.enrol', 9, NULL, NULL),
	(30, '2022-01-11 05:00:00', 'command line', 'patient.enrol', 10, NULL, NULL),
	(31, '2022-01-11 08:25:00', 'command line', 'patient.enrol', 11, NULL, NULL),
	(32, '2022-01-11 09:28:00', 'staff:1', 'alert.close', 11, 3, NULL),
	(33, '2022-01-11 09:28:00', 'command line', 'patient.enrol', 12, NULL, NULL),
	(34, '2022-01-11 09:28:00', 'command line', 'patient.enrol', 13, NULL, NULL),
	(35, '2022-01-11 09:28:00', 'command line', 'patient.enrol', 14, NULL, NULL),
	(36, '2022-01-11 09:28:00', 'command line', 'patient.enrol', 15, NULL, NULL),
	(37, '2022-01-11 09:28:00', 'command line', 'patient.enrol', 16, NULL, NULL),
	(38, '2022-01-11 09:28:00', 'command line', 'patient.enrol', 17, NULL, NULL),
	(39, '2022-01-11 09:28:00', 'command line', 'patient.enrol', 18, NULL, NULL),
	(40, '2022-01-11 09:28:10', 'command line', 'patient.enrol', 19, NULL, NULL),
	(41, '2022-01-11 09:28:10', 'command line', 'patient.enrol', 20, NULL, NULL),
	(42, '2022-01-11 09:28:10', 'staff:2', 'alert.accept', 20, 11, NULL),
	(43, '2022-01-11 09:28:10', 'command line', 'patient.enrol', 21, NULL, NULL),
	(44, '2022-01-11 09:28:10', 'command line', 'patient.enrol', 22, NULL, NULL),
	(45, '2022-01-11 09:28:10', 'staff:1', 'alert.close', 22, 13, NULL),
	(46, '2022-01-11 09:28:10', 'staff:1', 'patient.discharge', 22, NULL, NULL),
	(47, '2022-01-11 09:28:10', 'command line', 'patient.erase', 22, NULL, NULL);


INSERT INTO public.check_ins VALUES
	(11, 1, 'questions', 'open', '2022-01-11 08:25:00', '2022-01-11 08:25:00', '{"danger":false,"spo2":94,"pulse":80}', 'red', '[{"code":"spo2:not_repeated","level":"red","text":"Oxygen 94%, and no repeat reading"}]', 'recap-o2', NULL, 0.011891131644386972, 'riverside-1'),
	(4, 1, 'questions', 'finished', '2022-01-10 10:00:00', '2022-01-10 10:00:00', '{"danger":false,"spo2":98,"pulse":70,"breathlessness":"none","fatigue":"none","fever":"none","aches":"none","alertness":"usual","spo2_after_steps":98}', 'green', '[]', 'recap-o2', 0.003204466657556872, 0.003204466657556872, 'riverside-1'),
	(2, 2, 'questions', 'open', '2022-01-11 09:00:00', '2022-01-11 09:28:00', '{"danger":false,"spo2":97,"pulse":72}', NULL, '[]', 'recap-o2', NULL, 0.004451733660103615, 'riverside-1'),
	(13, 1, 'questions', 'open', '2022-01-11 09:28:00', '2022-01-11 09:28:00', '{"danger":false,"spo2":94,"pulse":80}', 'amber', '[{"code":"spo2:low","level":"amber","text":"Oxygen 94%"}]', 'recap-o2', NULL, 0.011891131644386972, 'riverside-1'),
	(1, 1, 'questions', 'finished', '2022-01-10 10:00:00', '2022-01-10 10:00:00', '{"danger":false,"spo2":95,"pulse":80,"breathlessness":"small_effort","fatigue":"too_tired","trend":"same_or_better","fever":"none","aches":"none","alertness":"usual","breathing_rate":16}', 'red', '[{"code":"score:red","level":"red","text":"RECAP-O2 risk 19.8%"},{"code":"small_effort","level":"amber","text":"Breathless on small effort"}]', 'recap-o2', 0.1978161114414181, 0.1978161114414181, 'riverside-1'),
	(14, 1, 'questions', 'open', '2022-01-11 09:28:00', '2022-01-11 09:28:00', '{"danger":false,"spo2":98,"pulse":89}', NULL, '[]', 'recap-o2', NULL, 0.003204466657556872, 'riverside-1'),
	(5, 1, 'questions', 'finished', '2022-01-10 10:00:00', '2022-01-10 10:00:00', '{"danger":false,"spo2":98,"pulse":70,"breathlessness":"none","fatigue":"none","fever":"none","aches":"none","alertness":"usual"}', 'green', '[]', 'recap-o2', 0.003204466657556872, 0.003204466657556872, 'riverside-1'),
	(15, 1, 'questions', 'open', '2022-01-11 09:28:00', '2022-01-11 09:28:00', '{"danger":false,"spo2":96,"pulse":70}', NULL, '[]', 'recap-o2', NULL, 0.006181460891611154, 'riverside-1'),
	(2, 1, 'questions', 'finished', '2022-01-10 10:00:00', '2022-01-10 10:00:00', '{"danger":false,"spo2":98,"pulse":70,"breathlessness":"none","fatigue":"none","fever":"none","aches":"none","alertness":"usual","spo2_after_steps":98}', 'green', '[]', 'recap-o2', 0.003204466657556872, 0.003204466657556872, 'riverside-1'),
	(16, 1, 'questions', 'open', '2022-01-11 09:28:00', '2022-01-11 09:28:00', '{"danger":false}', NULL, '[]', NULL, NULL, NULL, 'riverside-1'),
	(6, 1, 'questions', 'finished', '2022-01-10 10:00:00', '2022-01-10 10:00:00', '{"danger":false,"breathlessness":"none","fatigue":"none","fever":"none","aches":"none","alertness":"usual"}', 'green', '[]', 'recap-gp', 0.008836400460607715, 0.01536770556527555, 'riverside-1'),
	(7, 1, 'staff', 'finished', '2022-01-10 10:00:00', '2022-01-10 10:00:00', '{"danger":false,"spo2":97,"breathlessness":"none","fatigue":"none"}', 'green', '[]', 'recap-o2', 0.004451733660103615, 0.004451733660103615, 'riverside-1'),
	(18, 1, 'questions', 'finished', '2022-01-11 09:28:10', '2022-01-11 09:28:10', '{"danger":false,"spo2":98,"pulse":70,"breathlessness":"none","fatigue":"none","fever":"none","aches":"none","alertness":"usual","spo2_after_steps":98}', 'green', '[]', 'recap-o2', 0.003911169526191858, 0.003911169526191858, 'riverside-1'),
	(3, 1, 'questions', 'finished', '2022-01-10 10:00:00', '2022-01-10 10:00:00', '{"danger":false,"spo2":98,"pulse":70,"breathlessness":"none","fatigue":"none","fever":"none","aches":"none","alertness":"usual","spo2_after_steps":98}', 'green', '[]', 'recap-o2', 0.004772980114763184, 0.004772980114763184, 'riverside-1'),
	(20, 1, 'questions', 'finished', '2022-01-11 09:28:10', '2022-01-11 09:28:10', '{"danger":false,"spo2":94,"spo2_repeat":94,"pulse":80,"breathlessness":"small_effort","fatigue":"too_tired","trend":"same_or_better","fever":"feverish","temperature":38.4,"aches":"none","alertness":"usual","breathing_rate":16}', 'red', '[{"code":"spo2:low_twice","level":"red","text":"Oxygen 94%, still low on the repeat"},{"code":"score:red","level":"red","text":"RECAP-O2 risk 25.5%"},{"code":"small_effort","level":"amber","text":"Breathless on small effort"}]', 'recap-o2', 0.25540308417252355, 0.25540308417252355, 'riverside-1'),
	(21, 1, 'questions', 'finished', '2022-01-11 09:28:10', '2022-01-11 09:28:10', '{"danger":true,"signs":["chest_pain"]}', 'emergency', '[{"code":"chest_pain","level":"emergency","text":"Chest pain"}]', NULL, NULL, NULL, 'riverside-1'),
	(17, 1, 'questions', 'finished', '2022-01-11 09:28:00', '2022-01-11 09:28:00', '{"danger":false,"spo2":98,"pulse":70,"breathlessness":"none","fatigue":"none","fever":"none","aches":"none","alertness":"usual","spo2_after_steps":98}', 'green', '[]', 'recap-o2', 0.003204466657556872, 0.003204466657556872, 'riverside-1'),
	(8, 1, 'questions', 'finished', '2022-01-10 10:00:00', '2022-01-10 10:00:00', '{"danger":false,"spo2":98,"pulse":70,"breathlessness":"none","fatigue":"none","fever":"none","aches":"none","alertness":"usual","spo2_after_steps":98}', 'green', '[]', 'recap-o2', 0.003204466657556872, 0.003204466657556872, 'riverside-1'),
	(9, 1, 'questions', 'abandoned', '2022-01-10 19:00:00', '2022-01-10 19:00:00', '{"danger":false,"spo2":98,"pulse":70}', NULL, '[]', 'recap-o2', NULL, 0.003204466657556872, 'riverside-1'),
	(10, 1, 'questions', 'abandoned', '2022-01-11 05:00:00', '2022-01-11 05:00:00', '{"danger":false}', 'amber', '[{"code":"no_reading","level":"amber","text":"Has an oximeter but gave no reading"}]', 'recap-gp', NULL, 0.01536770556527555, 'riverside-1'),
	(19, 1, 'questions', 'finished', '2022-01-11 09:28:10', '2022-01-11 09:28:10', '{"danger":false,"spo2":98,"pulse":70,"breathlessness":"none","fatigue":"none","fever":"none","aches":"none","alertness":"usual","spo2_after_steps":98}', 'green', '[]', 'recap-o2', 0.003204466657556872, 0.003204466657556872, 'riverside-1');


INSERT INTO public.credentials VALUES
	(3, 'a5b5f0b6f3f81b1687d2d164bfb922d1d987514b8e313520f8704a3d75565c39', '2022-01-12 10:00:00', NULL, 'd905f8b531c5f7c07463693e3e116cfcb3d728be', NULL, 0, 0, NULL),
	(1, NULL, NULL, '$argon2id$v=19$m=19456,t=2,p=1$W8MU1Q0p4SxELYGoV+ys2w$XLObph9UB0nn8o9JMVymayGGiBcODmic8QuxxMSVWNQ', '1613e7903324cd3a93077fd4120507e58fceb440', '5b5a5470', 54726960, 0, NULL);


INSERT INTO public.erased_messages VALUES
	('SMcd37f48d5936e3047e67181d1f0bde23', '2022-01-11 09:28:10'),
	('SM8908f1aa4dc4f197ee4f63e8fac8580f', '2022-01-11 09:28:10');


INSERT INTO public.heartbeats VALUES
	('ladder', '2022-01-11 09:28:10'),
	('deadlines', '2022-01-11 09:28:10'),
	('windows', '2022-01-11 09:28:10'),
	('prompts', '2022-01-11 09:28:10'),
	('notices', '2022-01-11 09:28:10'),
	('retention', '2022-01-11 09:28:10'),
	('staff_sender', '2022-01-11 09:28:10'),
	('patient_sender', '2022-01-11 09:28:10');


INSERT INTO public.history VALUES
	(1, '2022-01-10 10:00:00', 1, NULL, NULL, 'Agreed to be monitored'),
	(2, '2022-01-10 10:00:00', 1, 1, NULL, 'RECAP-O2 risk 2.8%'),
	(3, '2022-01-10 10:00:00', 1, 1, NULL, 'Latest reading: oxygen 95%'),
	(4, '2022-01-10 10:00:00', 1, 1, NULL, 'Breathless on small effort; RECAP-O2 risk 6.7%'),
	(5, '2022-01-10 10:00:00', 1, 1, NULL, 'RECAP-O2 risk 19.8%'),
	(6, '2022-01-10 10:00:00', 1, 1, NULL, 'Paged Dr Singh'),
	(7, '2022-01-10 10:00:00', 1, NULL, 'Dr Okafor', 'Saved a hospital assessment'),
	(8, '2022-01-10 10:00:00', 1, NULL, 'Dr Okafor', 'Lent oximeter OX-7'),
	(9, '2022-01-10 10:00:00', 1, 1, 'Dr Okafor', 'Closed: Seen in person. Comfortable at rest.'),
	(10, '2022-01-10 10:00:00', 2, NULL, NULL, 'Agreed to be monitored'),
	(11, '2022-01-10 10:00:00', 3, NULL, NULL, 'Agreed to be monitored'),
	(12, '2022-01-10 10:00:00', 4, NULL, NULL, 'Agreed to be monitored'),
	(13, '2022-01-10 10:00:00', 5, NULL, NULL, 'Agreed to be monitored'),
	(14, '2022-01-10 10:00:00', 5, NULL, 'Dr Okafor', 'Paused. Staying with her daughter'),
	(15, '2022-01-10 10:00:00', 6, NULL, NULL, 'Agreed to be monitored'),
	(16, '2022-01-10 10:00:00', 6, NULL, 'Dr Okafor', 'Discharged. Recovered'),
	(17, '2022-01-10 10:00:00', 7, NULL, 'Dr Okafor', 'Entered a check-in'),
	(18, '2022-01-10 10:00:00', 8, NULL, NULL, 'Agreed to be monitored'),
	(19, '2022-01-10 19:00:00', 9, NULL, NULL, 'Agreed to be monitored'),
	(20, '2022-01-10 23:00:00', 9, 2, NULL, 'Stopped replying part-way through the check-in'),
	(21, '2022-01-11 05:00:00', 10, NULL, NULL, 'Agreed to be monitored'),
	(22, '2022-01-11 08:25:00', 11, NULL, NULL, 'Agreed to be monitored'),
	(23, '2022-01-11 08:25:00', 11, 3, NULL, 'Oxygen 94%'),
	(24, '2022-01-11 08:25:00', 11, 3, NULL, 'Latest reading: oxygen 94%'),
	(25, '2022-01-11 09:00:00', 10, 4, NULL, 'Has an oximeter but gave no reading'),
	(26, '2022-01-11 09:00:00', 10, 5, NULL, 'Stopped replying part-way through the check-in'),
	(27, '2022-01-11 09:00:00', 7, 6, NULL, 'Check-in due by telephone'),
	(28, '2022-01-11 09:25:00', 11, 3, NULL, 'Oxygen 94%, and no repeat reading'),
	(29, '2022-01-11 09:25:00', 11, 3, NULL, 'Paged Dr Singh'),
	(30, '2022-01-11 09:28:00', 11, 3, 'Dr Okafor', 'Closed: Advice given.'),
	(31, '2022-01-11 09:28:00', 4, 7, NULL, 'Opted out of messages'),
	(32, '2022-01-11 09:28:00', 13, NULL, NULL, 'Agreed to be monitored'),
	(33, '2022-01-11 09:28:00', 13, 8, NULL, 'Oxygen 94%'),
	(34, '2022-01-11 09:28:00', 13, 8, NULL, 'Latest reading: oxygen 94%'),
	(35, '2022-01-11 09:28:00', 14, NULL, NULL, 'Agreed to be monitored'),
	(36, '2022-01-11 09:28:00', 15, NULL, NULL, 'Agreed to be monitored'),
	(37, '2022-01-11 09:28:00', 16, NULL, NULL, 'Agreed to be monitored'),
	(38, '2022-01-11 09:28:00', 16, 9, NULL, 'Sent a message that we could not read'),
	(39, '2022-01-11 09:28:00', 17, NULL, NULL, 'Agreed to be monitored'),
	(40, '2022-01-11 09:28:10', 18, NULL, NULL, 'Agreed to be monitored'),
	(41, '2022-01-11 09:28:10', 19, NULL, NULL, 'Agreed to be monitored'),
	(42, '2022-01-11 09:28:10', 19, 10, NULL, 'Sent a message that we could not read, and that may be urgent'),
	(43, '2022-01-11 09:28:10', 20, NULL, NULL, 'Agreed to be monitored'),
	(44, '2022-01-11 09:28:10', 20, 11, NULL, 'Oxygen 94%; RECAP-O2 risk 3.8%'),
	(45, '2022-01-11 09:28:10', 20, 11, NULL, 'Latest reading: oxygen 94%'),
	(46, '2022-01-11 09:28:10', 20, 11, NULL, 'Oxygen 94%, still low on the repeat'),
	(47, '2022-01-11 09:28:10', 20, 11, NULL, 'Paged Dr Singh'),
	(48, '2022-01-11 09:28:10', 20, 11, NULL, 'Breathless on small effort; RECAP-O2 risk 9.1%'),
	(49, '2022-01-11 09:28:10', 20, 11, NULL, 'RECAP-O2 risk 25.5%'),
	(50, '2022-01-11 09:28:10', 20, 11, NULL, 'Paged Dr Singh'),
	(51, '2022-01-11 09:28:10', 20, 11, 'Dr Singh', 'Accepted by Dr Singh'),
	(52, '2022-01-11 09:28:10', 21, NULL, NULL, 'Agreed to be monitored'),
	(53, '2022-01-11 09:28:10', 21, 12, NULL, 'Chest pain'),
	(54, '2022-01-11 09:28:10', 21, 12, NULL, 'Paged Dr Singh');


INSERT INTO public.hospital_assessments VALUES
	(1, 1, '2022-01-10 10:00:00', 'Dr Okafor', '{"age":"70","sex":"female","comorbidities":"1","breathing_rate":"22","spo2":"95","gcs":"15","urea_mmol_l":"6.5","crp_mg_l":"60"}', '{"spo2":"2022-01-10T10:00:00Z"}', '[{"model":"4c-mortality","title":"4C Mortality","predicts":"death in hospital","meant_for":"adults admitted to hospital with COVID-19","source":"ISARIC4C. Prospective validation of the 4C prognostic models for adults hospitalised with COVID-19 using the ISARIC WHO Clinical Characterisation Protocol. Thorax","points":9,"risk":0.192,"band":"high","lowest":{"points":9,"risk":0.192,"band":"high"},"highest":{"points":9,"risk":0.192,"band":"high"},"share_unit":"points","shares":[{"name":"age","label":"Age","low":6,"high":6},{"name":"sex","label":"Sex at birth","low":0,"high":0},{"name":"comorbidities","label":"Number of comorbidities","low":1,"high":1},{"name":"breathing_rate","label":"Breathing rate","low":1,"high":1},{"name":"spo2","label":"SpO2","low":0,"high":0},{"name":"gcs","label":"Glasgow Coma Scale","low":0,"high":0},{"name":"urea_mmol_l","label":"Urea","low":0,"high":0},{"name":"crp_mg_l","label":"C-reactive protein","low":1,"high":1}],"missing":[],"note":""},{"model":"4c-deterioration","title":"4C Deterioration","predicts":"ventilation, critical care or death in hospital","meant_for":"adults of 18 to 110 admitted to hospital with COVID-19","source":"ISARIC4C. Prospective validation of the 4C prognostic models for adults hospitalised with COVID-19 using the ISARIC WHO Clinical Characterisation Protocol. Thorax","points":null,"risk":null,"band":null,"lowest":{"points":null,"risk":0.17113375111685555,"band":null},"highest":{"points":null,"risk":0.5710032801777164,"band":null},"share_unit":"log odds","shares":[{"name":"age","label":"Age","low":0.9772741464370674,"high":0.9772741464370674},{"name":"sex","label":"Sex at birth","low":0,"high":0},{"name":"nosocomial","label":"Caught in hospital","low":0,"high":0.269},{"name":"infiltrates","label":"Infiltrates on chest imaging","low":0,"high":0.3252},{"name":"breathing_rate","label":"Breathing rate","low":-0.09151428571428577,"high":-0.09151428571428577},{"name":"spo2","label":"SpO2","low":-6.849040625,"high":-6.849040625},{"name":"on_oxygen","label":"On oxygen","low":0,"high":0.745},{"name":"gcs","label":"Glasgow Coma Scale","low":0,"high":0},{"name":"urea_mmol_l","label":"Urea","low":0.3697750207533871,"high":0.3697750207533871},{"name":"crp_mg_l","label":"C-reactive protein","low":0.5072514249859261,"high":0.5072514249859261},{"name":"lymphocytes_1e9_l","label":"Lymphocytes","low":-0.524359062229889,"high":0.0}],"missing":["nosocomial","infiltrates","on_oxygen","lymphocytes_1e9_l"],"note":"missing nosocomial, infiltrates, on_oxygen, lymphocytes_1e9_l; risk 0.171134 to 0.571003"},{"model":"coews","title":"COEWS","predicts":"ventilation or death within 48 hours","meant_for":"patients in hospital with COVID-19 who need oxygen","source":"Klén R, et al. Development and validation of COEWS. eLife 2023;12:e85618","points":null,"risk":null,"band":null,"lowest":{"points":1,"risk":0.085,"band":"low"},"highest":{"points":15,"risk":0.434,"band":"critical"},"share_unit":"points","shares":[{"name":"spo2","label":"SpO2","low":1,"high":1},{"name":"neutrophils_1e9_l","label":"Neutrophils","low":0,"high":6},{"name":"haemoglobin_g_dl","label":"Haemoglobin","low":0,"high":2},{"name":"platelets_1e9_l","label":"Platelets","low":0,"high":1},{"name":"lymphocytes_percent","label":"Lymphocytes, share of white cells","low":0,"high":1},{"name":"glucose_mg_dl","label":"Glucose","low":0,"high":4},{"name":"sex","label":"Sex at birth","low":0,"high":0}],"missing":["neutrophils_1e9_l","haemoglobin_g_dl","platelets_1e9_l","lymphocytes_percent","glucose_mg_dl"],"note":"missing neutrophils_1e9_l, haemoglobin_g_dl, platelets_1e9_l, lymphocytes_percent, glucose_mg_dl; points 1 to 15, risk 0.085000 to 0.434000, band low to critical"},{"model":"news2","title":"NEWS2","predicts":"acute deterioration, from any cause","meant_for":"patients of 16 or over who are not pregnant","source":"Royal College of Physicians. National Early Warning Score (NEWS) 2. London: RCP, 2017","points":null,"risk":null,"band":null,"lowest":{"points":3,"risk":null,"band":"low"},"highest":{"points":17,"risk":null,"band":"high"},"share_unit":"points","shares":[{"name":"breathing_rate","label":"Breathing rate","low":2,"high":2},{"name":"spo2","label":"SpO2","low":1,"high":1},{"name":"on_oxygen","label":"On oxygen","low":0,"high":2},{"name":"systolic","label":"Systolic pressure","low":0,"high":3},{"name":"pulse","label":"Pulse","low":0,"high":3},{"name":"alert","label":"Alert","low":0,"high":3},{"name":"temperature","label":"Temperature","low":0,"high":3}],"missing":["on_oxygen","systolic","pulse","alert","temperature"],"note":"missing on_oxygen, systolic, pulse, alert, temperature; points 3 to 17, band low to high"},{"model":"pescara-hospitalisation","title":"Pescara hospitalisation","predicts":"admission to hospital","meant_for":"patients in an emergency department with COVID-19","source":"Reliability of predictive models to support early decision making in the emergency department for patients with confirmed diagnosis of COVID-19: the Pescara Covid Hospital score","points":null,"risk":null,"band":null,"lowest":{"points":7,"risk":null,"band":"negative"},"highest":{"points":23,"risk":null,"band":"positive"},"share_unit":"points","shares":[{"name":"age","label":"Age","low":1,"high":1},{"name":"sex","label":"Sex at birth","low":0,"high":0},{"name":"diabetes","label":"Diabetes","low":0,"high":3},{"name":"dyspnoea","label":"Short of breath","low":0,"high":2},{"name":"procalcitonin_ng_ml","label":"Procalcitonin","low":0,"high":3},{"name":"mdw","label":"Monocyte distribution width","low":0,"high":4},{"name":"spo2","label":"SpO2","low":3,"high":3},{"name":"d_dimer_mg_l","label":"D-dimer","low":0,"high":2},{"name":"prothrombin_percent","label":"Prothrombin activity","low":0,"high":2},{"name":"crp_mg_l","label":"C-reactive protein","low":3,"high":3}],"missing":["diabetes","dyspnoea","procalcitonin_ng_ml","mdw","d_dimer_mg_l","prothrombin_percent"],"note":"missing diabetes, dyspnoea, procalcitonin_ng_ml, mdw, d_dimer_mg_l, prothrombin_percent; points 7 to 23, band negative to positive"},{"model":"pescara-death","title":"Pescara death","predicts":"death, in or out of hospital","meant_for":"patients in an emergency department with COVID-19","source":"Reliability of predictive models to support early decision making in the emergency department for patients with confirmed diagnosis of COVID-19: the Pescara Covid Hospital score","points":null,"risk":null,"band":null,"lowest":{"points":7,"risk":null,"band":"negative"},"highest":{"points":16,"risk":null,"band":"positive"},"share_unit":"points","shares":[{"name":"age","label":"Age","low":4,"high":4},{"name":"end_stage_renal_disease","label":"End-stage renal disease","low":0,"high":2},{"name":"procalcitonin_ng_ml","label":"Procalcitonin","low":0,"high":3},{"name":"ldh_u_l","label":"Lactate dehydrogenase","low":0,"high":2},{"name":"spo2","label":"SpO2","low":3,"high":3},{"name":"d_dimer_mg_l","label":"D-dimer","low":0,"high":2}],"missing":["end_stage_renal_disease","procalcitonin_ng_ml","ldh_u_l","d_dimer_mg_l"],"note":"missing end_stage_renal_disease, procalcitonin_ng_ml, ldh_u_l, d_dimer_mg_l; points 7 to 16, band negative to positive"}]');


INSERT INTO public.inbox VALUES
	(1, 'SM7c0664abb8547f9866888fb23450d243', 3, 1, 'sms', 'yes', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(2, 'SM9af00771de666c37c2c4bfa50339bc5c', 3, 1, 'sms', 'no', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(3, 'SMce1e6b52ab587516e8306a71791a3533', 3, 1, 'sms', '95 80', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(4, 'SM30b881408a8324f198f27577771157cd', 3, 1, 'sms', '3', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(5, 'SMa6088d222870c614bcd32d5f222e30f7', 3, 1, 'sms', '2', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(6, 'SMb5228707bd577a17ab403ac5ba93e0a8', 3, 1, 'sms', '1', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(7, 'SMdff3d911cbaf8176a677941c89594380', 3, 1, 'sms', '1', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(8, 'SM98f3fa9728b86beb2760b4b7b0f37f30', 3, 1, 'sms', '1', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(9, 'SMcda007ae8c1751b44b4a98a682569eb1', 3, 1, 'sms', '1', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(10, 'SMb023877d1d0624415f36f6755e8ea131', 3, 1, 'sms', '16', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(11, 'SM644de68c865fd031010d5ffa5ed860d3', 5, 2, 'sms', 'yes', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(12, 'SMe0fc0ed96193134c29b350ed53237614', 5, 2, 'sms', 'no', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(13, 'SM566567603ec6befbe8d952cdb87c55f0', 5, 2, 'sms', '98 70', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(14, 'SMd0d8a114dbbf9947e9267680c85009b3', 5, 2, 'sms', '1', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(15, 'SM849b5dd9083288ab03a90befdf3d7b7e', 5, 2, 'sms', '1', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(16, 'SM25de65834a2daeab00605ef6cf170d3f', 5, 2, 'sms', '1', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(17, 'SM51ef6a0dbdf781305569c509c49d8eea', 5, 2, 'sms', '1', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(18, 'SMfb314748d76befefc4b23091404b317f', 5, 2, 'sms', '1', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(19, 'SMa15fe9d05bfe7ea3185ae3a2e0df5dd0', 5, 2, 'sms', '98', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(20, 'SMd19b22d0ae88e133670fb9bcab9a3205', 7, 3, 'whatsapp', 'yes', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(21, 'SM82dfac213aa50954a21f0fe7fcbb9429', 7, 3, 'whatsapp', 'no', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(22, 'SM25c042bc682f8a0e79c2649e971707cf', 7, 3, 'whatsapp', '98 70', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(23, 'SM2702ee303fa78238781986cb2f35b0b3', 7, 3, 'whatsapp', '1', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(24, 'SM3130b62b5d53f4ea701ea36b2f4770ea', 7, 3, 'whatsapp', '1', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(25, 'SMac0dbf84ac046614d6d464e825fa84da', 7, 3, 'whatsapp', '1', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(26, 'SM09c0fa5d35b171fd741ddc34bd38b866', 7, 3, 'whatsapp', '1', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(27, 'SM0c1a41d909975c4db9cae07eb21f80c2', 7, 3, 'whatsapp', '1', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(28, 'SM7a1f098cd456a2c61652134b1a053bb4', 7, 3, 'whatsapp', '98', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(29, 'SMd89f21a91f7eb10deb66f4968a1582e2', 9, 4, 'sms', 'yes', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(30, 'SM91cbbcf96ed2154ef07dc596521b9ef1', 9, 4, 'sms', 'no', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(31, 'SM1f3b75f280b3832fc67e6288c23083f1', 9, 4, 'sms', '98 70', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(32, 'SM0fe99d787601422e582151d41e565a92', 9, 4, 'sms', '1', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(33, 'SM6fad3124861d8fe1b7247f0874f31c6a', 9, 4, 'sms', '1', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(34, 'SMedef0342c9c430daff797131d8a69583', 9, 4, 'sms', '1', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(35, 'SM33bb415c3b562ca3e9be6836bf4baebb', 9, 4, 'sms', '1', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(36, 'SM1eeb92899cd9ad4353124b51ba61889e', 9, 4, 'sms', '1', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(37, 'SM6e857b6f40922a89f496638e2db09b3c', 9, 4, 'sms', '98', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(38, 'SM7fc1ce3dfb147f1f98ff413792b3b6d1', 11, 5, 'sms', 'yes', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(39, 'SM9dd79a1b2be1375571427dedfe7f9918', 11, 5, 'sms', 'no', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(40, 'SM0db17f71f01ba14472c3e5ef93ba71bf', 11, 5, 'sms', '98 70', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(41, 'SMdec71cc8e8d96d1ed2ef90bd768fbc5b', 11, 5, 'sms', '1', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(42, 'SM34108272a3089b114c17d3a02057ff17', 11, 5, 'sms', '1', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(43, 'SM269cab58f497ace095b42f73e65b6771', 11, 5, 'sms', '1', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(44, 'SMb165ab2d8f1c33d1c211fcf41fd3082a', 11, 5, 'sms', '1', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(45, 'SM2cf778cc4f3fbcd8fe6bf350e3717139', 11, 5, 'sms', '1', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(46, 'SM8d24383d096fc0c0d1791de4d0e4f51c', 11, 5, 'sms', 'skip', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(47, 'SM1c555ddce5d9a78c4a9d92fac2518c6c', 13, 6, 'sms', 'yes', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(48, 'SMee0ae1b1e1575b9c69d8c11eea9dfa37', 13, 6, 'sms', 'no', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(49, 'SMeae6e7168aefd8b6ffdf4bf129cc228e', 13, 6, 'sms', '1', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(50, 'SM82b00204f50242e159731dc5e60fe5f4', 13, 6, 'sms', '1', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(51, 'SM00565447f9d7770f1002b329b03f4871', 13, 6, 'sms', '1', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(52, 'SMce3ea7b89220d3cf660447466b9e1423', 13, 6, 'sms', '1', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(53, 'SMe156c4676312f586df6bbc13c44a28a1', 13, 6, 'sms', '1', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(54, 'SM683535442a7e113d871f50e8d0b62a6f', 17, 8, 'sms', 'yes', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(55, 'SM9917e3d44b74bb2cc389e2ef89711982', 17, 8, 'sms', 'no', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(56, 'SM15d5e52ed22e01c5c84ad283e2220dd4', 17, 8, 'sms', '98 70', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(57, 'SMf78c3dc5d07875625519fd6c3e623b22', 17, 8, 'sms', '1', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(58, 'SMa62cd34ad6282b291a69797845307e71', 17, 8, 'sms', '1', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(59, 'SM910f2e2f71e2d39054dad15e48240a19', 17, 8, 'sms', '1', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(60, 'SM16598225898ba14d6862ad971c244be3', 17, 8, 'sms', '1', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(61, 'SM739f08d06174d15783734c6f80b79d97', 17, 8, 'sms', '1', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(62, 'SMa651dcde4a5085f7ef478d5768b05591', 17, 8, 'sms', '98', NULL, 0, NULL, '2022-01-10 10:00:00'),
	(63, 'SM702b4a81d73fc832097be135fc88b5f7', 19, 9, 'sms', 'yes', NULL, 0, NULL, '2022-01-10 19:00:00'),
	(64, 'SMe072cf534184a774364b68c48678aeec', 19, 9, 'sms', 'no', NULL, 0, NULL, '2022-01-10 19:00:00'),
	(65, 'SM49e0e168289aa985ed07552a55d41a92', 19, 9, 'sms', '98 70', NULL, 0, NULL, '2022-01-10 19:00:00'),
	(66, 'SM8e57229a83b2b50e93cade743f89787a', 21, 10, 'sms', 'yes', NULL, 0, NULL, '2022-01-11 05:00:00'),
	(67, 'SMe35e745a5082408104493c69efea30b4', 21, 10, 'sms', 'no', NULL, 0, NULL, '2022-01-11 05:00:00'),
	(68, 'SM588890e23a159ab1f09464238376c017', 23, 11, 'sms', 'yes', NULL, 0, NULL, '2022-01-11 08:25:00'),
	(69, 'SMbc112149c014bd175dd7d81007a2b16b', 23, 11, 'sms', 'no', NULL, 0, NULL, '2022-01-11 08:25:00'),
	(70, 'SM43aae0ce835cf415ac62c3353adbfe8b', 23, 11, 'sms', '94 80', NULL, 0, NULL, '2022-01-11 08:25:00'),
	(71, 'SM8d3d8b33708ea5a85099d24f2d1ca410', 9, 4, 'sms', 'STOP', NULL, 0, NULL, '2022-01-11 09:28:00'),
	(72, 'SMfd63fe7df53040266902a40b066e3350', 5, 2, 'sms', 'no', NULL, 0, NULL, '2022-01-11 09:28:00'),
	(73, 'SMc0ee64cd02bf68872e1ce09f3b850ea1', 5, 2, 'sms', '97 72', NULL, 0, NULL, '2022-01-11 09:28:00'),
	(74, 'SM6a5499114a44a2b77835f180af0956e9', 27, 13, 'sms', 'yes', NULL, 0, NULL, '2022-01-11 09:28:00'),
	(75, 'SM5c446057000e9a8b83b98e60e299d78a', 27, 13, 'sms', 'no', NULL, 0, NULL, '2022-01-11 09:28:00'),
	(76, 'SM314d38f1f59c381cdc719829fb10bacf', 27, 13, 'sms', '94 80', NULL, 0, NULL, '2022-01-11 09:28:00'),
	(77, 'SM42aecf3b1456ca39eb5614cc472dc1a3', 29, 14, 'sms', 'yes', NULL, 0, NULL, '2022-01-11 09:28:00'),
	(78, 'SMbaf58231db902558ca6db0bb6c4e12c8', 29, 14, 'sms', 'no', NULL, 0, NULL, '2022-01-11 09:28:00'),
	(79, 'SM516c56b093704c1696960ebd4443134f', 29, 14, 'sms', '98 89', NULL, 0, NULL, '2022-01-11 09:28:00'),
	(80, 'SM865e35a2865a14e1c5497c4142a3e22b', 31, 15, 'sms', 'yes', NULL, 0, NULL, '2022-01-11 09:28:00'),
	(81, 'SMd405804626f8dbc8d743e8aff8cd053d', 31, 15, 'sms', 'no', NULL, 0, NULL, '2022-01-11 09:28:00'),
	(82, 'SMf9712776876f3f6faa5fa4b022330d78', 31, 15, 'sms', '96 70', NULL, 0, NULL, '2022-01-11 09:28:00'),
	(83, 'SM7e5dce9cf5bb3f2cc141736848507d99', 31, 15, 'sms', 'change', NULL, 0, NULL, '2022-01-11 09:28:00'),
	(84, 'SM26fb0e131d246edd8065162da6710f57', 33, 16, 'sms', 'yes', NULL, 0, NULL, '2022-01-11 09:28:00'),
	(85, 'SMc989cdcd86dde47c6414dfebcd853983', 33, 16, 'sms', 'no', NULL, 0, NULL, '2022-01-11 09:28:00'),
	(86, 'SM3c4c8fba78e0595df819b54abe6510d3', 33, 16, 'sms', '950', NULL, 0, NULL, '2022-01-11 09:28:00'),
	(87, 'SMcd8e2abec1b9816ddd7991712ad6d37f', 33, 16, 'sms', '950', NULL, 0, NULL, '2022-01-11 09:28:00'),
	(88, 'SM36fa96eb697eeb979d63506a80091d4e', 35, 17, 'sms', 'yes', NULL, 0, NULL, '2022-01-11 09:28:00'),
	(89, 'SM9de7a97650cffbf0dca230af6ab1a81a', 35, 17, 'sms', 'no', NULL, 0, NULL, '2022-01-11 09:28:00'),
	(90, 'SMaf10067d8669b2a6d904e006ff9b603d', 35, 17, 'sms', '98 70', NULL, 0, NULL, '2022-01-11 09:28:00'),
	(91, 'SMbcde24c35cf6df315324bde2ac3e5319', 35, 17, 'sms', '1', NULL, 0, NULL, '2022-01-11 09:28:00'),
	(92, 'SM27f002b2fd47b84512411c405ed0dba1', 35, 17, 'sms', '1', NULL, 0, NULL, '2022-01-11 09:28:00'),
	(93, 'SMc809dfbde91d32c10de23f7e0ad2e31b', 35, 17, 'sms', '1', NULL, 0, NULL, '2022-01-11 09:28:00'),
	(94, 'SMd45ef972ef014faf4a56de73de7c9906', 35, 17, 'sms', '1', NULL, 0, NULL, '2022-01-11 09:28:00'),
	(95, 'SMdc35a125981f4cf64af84f8d401db29a', 35, 17, 'sms', '1', NULL, 0, NULL, '2022-01-11 09:28:00'),
	(96, 'SM5177f3127b3fb23f32b5b631bfb89cb0', 35, 17, 'sms', '98', NULL, 0, NULL, '2022-01-11 09:28:00'),
	(97, 'SMc2ec15f022125ea76f91e61c0a86849e', 35, 18, 'sms', 'yes', NULL, 0, NULL, '2022-01-11 09:28:10'),
	(98, 'SM245c5b4e927263eb4af4cb2736fd01b8', 35, 18, 'sms', 'no', NULL, 0, NULL, '2022-01-11 09:28:10'),
	(99, 'SM92ef869fca86aec58592d6d341b38f02', 35, 18, 'sms', '98 70', NULL, 0, NULL, '2022-01-11 09:28:10'),
	(100, 'SMd9beac1c0c9686fd970570b249b7031d', 35, 18, 'sms', '1', NULL, 0, NULL, '2022-01-11 09:28:10'),
	(101, 'SMfcc2b652928d6b2855a74774b0294370', 35, 18, 'sms', '1', NULL, 0, NULL, '2022-01-11 09:28:10'),
	(102, 'SM2da69f634c562d3f17d23dd0d0df4112', 35, 18, 'sms', '1', NULL, 0, NULL, '2022-01-11 09:28:10'),
	(103, 'SM07cf7a54538497e0f536ee14c4432ff5', 35, 18, 'sms', '1', NULL, 0, NULL, '2022-01-11 09:28:10'),
	(104, 'SMdcc1dafee735963f3e861b0efd586f92', 35, 18, 'sms', '1', NULL, 0, NULL, '2022-01-11 09:28:10'),
	(105, 'SMfa56ed2d678ca204ec6d134e478d2b00', 35, 18, 'sms', '98', NULL, 0, NULL, '2022-01-11 09:28:10'),
	(106, 'SM623c4feb5c51bc881fa2cf7609564614', 35, NULL, 'sms', 'sats 96', NULL, 0, NULL, '2022-01-11 09:28:10'),
	(107, 'SMecfc8c7c8df9768d3e69124f62f78717', 38, 19, 'sms', 'yes', NULL, 0, NULL, '2022-01-11 09:28:10'),
	(108, 'SMde586ce8204916ff562f84b2383c32b7', 38, 19, 'sms', 'no', NULL, 0, NULL, '2022-01-11 09:28:10'),
	(109, 'SM6cbdc49bc90d9408337da83cfe2df0b0', 38, 19, 'sms', '98 70', NULL, 0, NULL, '2022-01-11 09:28:10'),
	(110, 'SMf3886864ef10992d95c08dc4bb349d97', 38, 19, 'sms', '1', NULL, 0, NULL, '2022-01-11 09:28:10'),
	(111, 'SM60554e78ae72d0ad133f3ba13839c90c', 38, 19, 'sms', '1', NULL, 0, NULL, '2022-01-11 09:28:10'),
	(112, 'SM4e0435cad54dad3e2ab601d1a81be67a', 38, 19, 'sms', '1', NULL, 0, NULL, '2022-01-11 09:28:10'),
	(113, 'SM09cbdc063408e61b9b752abc4f69709b', 38, 19, 'sms', '1', NULL, 0, NULL, '2022-01-11 09:28:10'),
	(114, 'SMe2e5a0ec3919d5fb2143d008ede9e769', 38, 19, 'sms', '1', NULL, 0, NULL, '2022-01-11 09:28:10'),
	(115, 'SM8fe095d1e89f8e66583fb437e7c5e848', 38, 19, 'sms', '98', NULL, 0, NULL, '2022-01-11 09:28:10'),
	(116, 'SMc14c5bf1892cbb3659a53806b3cc5f2e', 38, 19, 'sms', 'my leg is swollen and hot', NULL, 0, NULL, '2022-01-11 09:28:10'),
	(117, 'SMc66ba7bad7fab1dad41be92cdab4aed9', 40, 20, 'sms', 'yes', NULL, 0, NULL, '2022-01-11 09:28:10'),
	(118, 'SM12dc0d73b286e787299e2f3011751c89', 40, 20, 'sms', 'no', NULL, 0, NULL, '2022-01-11 09:28:10'),
	(119, 'SMd2f8c9a2d148ae262977a8603a05fa25', 40, 20, 'sms', '94 80', NULL, 0, NULL, '2022-01-11 09:28:10'),
	(120, 'SM353c972f56de9bd9ee63dfb32a890d3a', 40, 20, 'sms', '94 80', NULL, 0, NULL, '2022-01-11 09:28:10'),
	(121, 'SM4e51ed8d54ec7437acb5d81393345022', 40, 20, 'sms', '3', NULL, 0, NULL, '2022-01-11 09:28:10'),
	(122, 'SM29ba0cdd8ca1701db2d397c9393bdfc1', 40, 20, 'sms', '2', NULL, 0, NULL, '2022-01-11 09:28:10'),
	(123, 'SMe7d9a502a492e5d945ae7d5027a5e8cc', 40, 20, 'sms', '1', NULL, 0, NULL, '2022-01-11 09:28:10'),
	(124, 'SMf0707f840af1742a1eed55967d66aba9', 40, 20, 'sms', '2', NULL, 0, NULL, '2022-01-11 09:28:10'),
	(125, 'SM2ad4fb40d4a1bf714cc8c627e0e9ab38', 40, 20, 'sms', '38.4', NULL, 0, NULL, '2022-01-11 09:28:10'),
	(126, 'SMeb74c3a377a6b83e8c50c21e014d1f36', 40, 20, 'sms', '1', NULL, 0, NULL, '2022-01-11 09:28:10'),
	(127, 'SM38c381002b5826314a03252867650e31', 40, 20, 'sms', '1', NULL, 0, NULL, '2022-01-11 09:28:10'),
	(128, 'SM0ca1cc3cb76340015db0df9287c7a88d', 40, 20, 'sms', '16', NULL, 0, NULL, '2022-01-11 09:28:10'),
	(129, 'SM876bad77f3cc987c08343d00de334a87', 2, NULL, 'sms', 'accept 11', NULL, 0, NULL, '2022-01-11 09:28:10'),
	(130, 'SM81545fc20567d8fa53af214652d40d3c', 42, 21, 'sms', 'yes', NULL, 0, NULL, '2022-01-11 09:28:10'),
	(131, 'SMb8052b85063ecb2a6abba44b1d06905b', 42, 21, 'sms', 'I have chest pain', NULL, 0, NULL, '2022-01-11 09:28:10');


INSERT INTO public.outbox VALUES
	(6, 'reply:SMa6088d222870c614bcd32d5f222e30f7', 'reply', 3, 1, NULL, NULL, 'sms', 'We are contacting a clinician. No call in 30 minutes? Ring 111. If worse, 999.
How is your breathing? Send a number.
1 Same or better
2 Worse than yesterday
3 Much worse in the last hour', '1.1.trend', true, 'direct', 0, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SMefd32b16d06580df3acc2b318eebf8d1', NULL),
	(1, '8769082c58a24281bd2642b7dfd3258e', 'welcome', 3, 1, NULL, NULL, 'sms', 'Hello Ada. This is your home monitoring service. Your care team has asked us to check how you are each day, by text. Are you Ada or their carer, and is that OK? Reply YES or NO.
If you are very ill, call 999. To stop our texts at any time, send STOP.', '1.0.consent', false, 'sms', 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SMe2acd34249e54d027c00159585a585a7', NULL),
	(2, 'reply:SM7c0664abb8547f9866888fb23450d243', 'reply', 3, 1, NULL, NULL, 'sms', 'Thank you.
Do you have any of these now?
- too breathless to say a short sentence
- breathing suddenly worse
- chest pain or pressure
- blue lips or face
- coughing blood
- cold, clammy or blotchy skin
- a rash that does not fade
- a faint, collapse or fit
- newly confused, or hard to wake
- little or no pee
Reply YES or NO.', '1.1.danger', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM8aecc9fd8c000cb98ddd0ffe046c5764', NULL),
	(3, 'reply:SM9af00771de666c37c2c4bfa50339bc5c', 'reply', 3, 1, NULL, NULL, 'sms', 'Sit still for 5 minutes, with warm hands.
Clip it on a finger and wait a minute.
What does your oximeter show? Send oxygen, then pulse, like 97 72.', '1.1.oximeter', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM5c260bc07f9076bf201a071cf7a390d0', NULL),
	(4, 'reply:SMce1e6b52ab587516e8306a71791a3533', 'reply', 3, 1, NULL, NULL, 'sms', 'Oxygen 95, pulse 80. Wrong? Send CHANGE.
Are you short of breath?
1 Not at all
2 When I walk round the room
3 With small effort, like getting up
4 At rest, I cannot finish a sentence', '1.1.breathlessness', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM768adf7d1f9340d79cee6a1f4caacb10', NULL),
	(7, 'page:1:1:2', 'page', 2, NULL, 1, 2, 'sms', 'RECAP alert 1, RED: RECAP-O2 risk 19.8%; Breathless on small effort. Reply ACCEPT 1 to take it. https://bot.example/alerts/1', NULL, false, 'staff', 0, '2022-01-10 10:00:00', NULL, NULL, 1, 'delivered', 'SMb00ee40dc4e93f06b82a0798b631d824', NULL),
	(5, 'reply:SM30b881408a8324f198f27577771157cd', 'reply', 3, 1, NULL, NULL, 'sms', 'How tired are you? Send a number.
1 Not tired
2 Too tired for my usual things
3 Hard to wake', '1.1.fatigue', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM308b3dbacccc7d9b98285cbbe73105b2', NULL),
	(12, 'reply:SMb023877d1d0624415f36f6755e8ea131', 'reply', 3, 1, NULL, NULL, 'sms', 'Thank you. We are contacting a clinician. No call in 30 minutes? Ring 111. If worse, 999. Next check-in: 09:00 tomorrow.', NULL, true, 'direct', 0, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SMe10971ca422bb3c676b5556f87962027', NULL),
	(8, 'reply:SMb5228707bd577a17ab403ac5ba93e0a8', 'reply', 3, 1, NULL, NULL, 'sms', 'Do you have a fever? Send a number.
1 No
2 Yes, I feel hot or feverish
3 Shivers that I cannot stop', '1.1.fever', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM8565144ca10f3580612f42809c839b26', NULL),
	(9, 'reply:SMdff3d911cbaf8176a677941c89594380', 'reply', 3, 1, NULL, NULL, 'sms', 'Do your muscles ache? Send a number.
1 No
2 Some
3 Very bad', '1.1.aches', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SMc16eac9d76997c60dd1e5185378063ed', NULL),
	(10, 'reply:SM98f3fa9728b86beb2760b4b7b0f37f30', 'reply', 3, 1, NULL, NULL, 'sms', 'How clear is your thinking? Send a number.
1 As usual
2 Less alert than usual
3 Confused', '1.1.alertness', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM351299feeab39f0f3ac430a4505aecee', NULL),
	(11, 'reply:SMcda007ae8c1751b44b4a98a682569eb1', 'reply', 3, 1, NULL, NULL, 'sms', 'Sit still and count your breaths for one minute. How many? If you cannot, send SKIP.', '1.1.breathing_rate', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM46135c9d797bfe679c3d2b1e7759a968', NULL),
	(14, 'reply:SM644de68c865fd031010d5ffa5ed860d3', 'reply', 5, 2, NULL, NULL, 'sms', 'Thank you.
Do you have any of these now?
- too breathless to say a short sentence
- breathing suddenly worse
- chest pain or pressure
- blue lips or face
- coughing blood
- cold, clammy or blotchy skin
- a rash that does not fade
- a faint, collapse or fit
- newly confused, or hard to wake
- little or no pee
Reply YES or NO.', '2.1.danger', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM6a1250f41950939329d88f9876adc8e9', NULL),
	(13, 'cbd70a147afc4a98a1f8a61f453f50c8', 'welcome', 5, 2, NULL, NULL, 'sms', 'Hello Grace. This is your home monitoring service. Your care team has asked us to check how you are each day, by text. Are you Grace or their carer, and is that OK? Reply YES or NO.
If you are very ill, call 999. To stop our texts at any time, send STOP.', '2.0.consent', false, 'sms', 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM9b651e619a2952ef5693545b76845e72', NULL),
	(16, 'reply:SM566567603ec6befbe8d952cdb87c55f0', 'reply', 5, 2, NULL, NULL, 'sms', 'Oxygen 98, pulse 70. Wrong? Send CHANGE.
Are you short of breath?
1 Not at all
2 When I walk round the room
3 With small effort, like getting up
4 At rest, I cannot finish a sentence', '2.1.breathlessness', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM80ec5013f6621e3497854c33052e5fa4', NULL),
	(15, 'reply:SMe0fc0ed96193134c29b350ed53237614', 'reply', 5, 2, NULL, NULL, 'sms', 'Sit still for 5 minutes, with warm hands.
Clip it on a finger and wait a minute.
What does your oximeter show? Send oxygen, then pulse, like 97 72.', '2.1.oximeter', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM0fdde7d19fb61a3553beca7f62036467', NULL),
	(19, 'reply:SM25de65834a2daeab00605ef6cf170d3f', 'reply', 5, 2, NULL, NULL, 'sms', 'Do your muscles ache? Send a number.
1 No
2 Some
3 Very bad', '2.1.aches', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM163ede7929c90a3ef89f88fadec310bb', NULL),
	(18, 'reply:SM849b5dd9083288ab03a90befdf3d7b7e', 'reply', 5, 2, NULL, NULL, 'sms', 'Do you have a fever? Send a number.
1 No
2 Yes, I feel hot or feverish
3 Shivers that I cannot stop', '2.1.fever', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM9aadfc6d234cfd5c7e2b4280a3e82ce4', NULL),
	(17, 'reply:SMd0d8a114dbbf9947e9267680c85009b3', 'reply', 5, 2, NULL, NULL, 'sms', 'How tired are you? Send a number.
1 Not tired
2 Too tired for my usual things
3 Hard to wake', '2.1.fatigue', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SMbcb5150ad38188367e07129bd1b8c5ac', NULL),
	(20, 'reply:SM51ef6a0dbdf781305569c509c49d8eea', 'reply', 5, 2, NULL, NULL, 'sms', 'How clear is your thinking? Send a number.
1 As usual
2 Less alert than usual
3 Confused', '2.1.alertness', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM27b49341959579a776a203dee1597a06', NULL),
	(21, 'reply:SMfb314748d76befefc4b23091404b317f', 'reply', 5, 2, NULL, NULL, 'sms', 'If it feels safe, walk 40 steps, then send your oxygen again. Stop if you are dizzy, breathless or in pain. Or send SKIP.', '2.1.exertion', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SMf00c894ee99a9753a6c39b45595cb386', NULL),
	(22, 'reply:SMa15fe9d05bfe7ea3185ae3a2e0df5dd0', 'reply', 5, 2, NULL, NULL, 'sms', 'Your oxygen is 98. Your answers look fine. Rest and drink plenty. If you feel worse, send CHECK or ring 111. If very ill, call 999. Next check-in: 09:00 tomorrow.', NULL, false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM0fa70d74906cd660d251527662756a54', NULL),
	(28, 'reply:SM3130b62b5d53f4ea701ea36b2f4770ea', 'reply', 7, 3, NULL, NULL, 'whatsapp', '¿Tiene fiebre? Envíe un número.
1 No
2 Sí, siento calor o fiebre
3 Tiritona que no puedo parar', '3.1.fever', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM9b0f1c11c51e9cd4556c135d8fac84e5', NULL),
	(23, 'e6fd1e99f0a748fcb644f361f9b24551', 'welcome', 7, 3, NULL, NULL, 'sms', 'Hola, Inés. Somos su servicio de seguimiento en casa. Su equipo de salud nos pide que le preguntemos cada dia como esta, por mensaje. ¿Es usted Inés o quien le cuida, y esta de acuerdo? Responda SI o NO.
Si esta muy mal, llame al 999. Para no recibir mas mensajes, envie STOP.', '3.0.consent', false, 'sms', 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SMfd58a35858929688e35dfe19393dfef5', NULL),
	(24, 'reply:SMd19b22d0ae88e133670fb9bcab9a3205', 'reply', 7, 3, NULL, NULL, 'whatsapp', 'Gracias.
¿Tiene ahora algo de esto?
- le falta el aire para decir una frase corta
- respira peor de repente
- dolor o presión en el pecho
- labios o cara azules
- tose sangre
- piel fría, húmeda o con manchas
- sarpullido que no se va al apretar
- desmayo o convulsión
- confusión nueva, o cuesta despertarle
- poca o ninguna orina
Responda SI o NO.', '3.1.danger', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM30e0cf4ff80a1abc4590630a5d187c43', NULL),
	(33, '93e9a66d281a420d8ee1857166e3f10b', 'welcome', 9, 4, NULL, NULL, 'sms', 'Hello Oscar. This is your home monitoring service. Your care team has asked us to check how you are each day, by text. Are you Oscar or their carer, and is that OK? Reply YES or NO.
If you are very ill, call 999. To stop our texts at any time, send STOP.', '4.0.consent', false, 'sms', 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM74a325c7b68824bc5da9877bc0820e1d', NULL),
	(25, 'reply:SM82dfac213aa50954a21f0fe7fcbb9429', 'reply', 7, 3, NULL, NULL, 'whatsapp', 'Descanse 5 minutos, con las manos calientes.
Póngalo en un dedo y espere un minuto.
¿Qué marca su oxímetro? Envíe el oxígeno y luego el pulso, como 97 72.', '3.1.oximeter', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM125f8b28fbae1afe07cc6b65590fb5c6', NULL),
	(29, 'reply:SMac0dbf84ac046614d6d464e825fa84da', 'reply', 7, 3, NULL, NULL, 'whatsapp', '¿Le duelen los músculos? Envíe un número.
1 No
2 Algo
3 Mucho', '3.1.aches', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM68e6c79d7c6d3c2688779575a6e1774b', NULL),
	(26, 'reply:SM25c042bc682f8a0e79c2649e971707cf', 'reply', 7, 3, NULL, NULL, 'whatsapp', 'Oxígeno 98, pulso 70. ¿Está mal? Envíe CAMBIAR.
¿Le falta el aire?
1 Nada
2 Al andar por la habitación
3 Con poco esfuerzo, al levantarme
4 En reposo, no acabo una frase', '3.1.breathlessness', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM149792e268dcef46bbaf5439ca04f236', NULL),
	(27, 'reply:SM2702ee303fa78238781986cb2f35b0b3', 'reply', 7, 3, NULL, NULL, 'whatsapp', '¿Tiene cansancio? Envíe un número.
1 No
2 Demasiado para mis cosas de siempre
3 Cuesta despertarme', '3.1.fatigue', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM84ef41aa09029e444621d432b70082df', NULL),
	(38, 'reply:SM6fad3124861d8fe1b7247f0874f31c6a', 'reply', 9, 4, NULL, NULL, 'sms', 'Do you have a fever? Send a number.
1 No
2 Yes, I feel hot or feverish
3 Shivers that I cannot stop', '4.1.fever', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM6ebc985d1f272663f807aeda57007691', NULL),
	(30, 'reply:SM09c0fa5d35b171fd741ddc34bd38b866', 'reply', 7, 3, NULL, NULL, 'whatsapp', '¿Piensa con claridad? Envíe un número.
1 Como siempre
2 Menos alerta que de costumbre
3 Con confusión', '3.1.alertness', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SMb1bb8d492d8a4eb557ff2c02f4f72fd1', NULL),
	(34, 'reply:SMd89f21a91f7eb10deb66f4968a1582e2', 'reply', 9, 4, NULL, NULL, 'sms', 'Thank you.
Do you have any of these now?
- too breathless to say a short sentence
- breathing suddenly worse
- chest pain or pressure
- blue lips or face
- coughing blood
- cold, clammy or blotchy skin
- a rash that does not fade
- a faint, collapse or fit
- newly confused, or hard to wake
- little or no pee
Reply YES or NO.', '4.1.danger', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SMe31150c1670729dab8b4472ad188507a', NULL),
	(31, 'reply:SM0c1a41d909975c4db9cae07eb21f80c2', 'reply', 7, 3, NULL, NULL, 'whatsapp', 'Si puede, dé 40 pasos y envíe su oxígeno otra vez. Pare si nota mareo, ahogo o dolor. O envíe SALTAR.', '3.1.exertion', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM04e70dcfaae9c4411a029d03f0ac09f2', NULL),
	(32, 'reply:SM7a1f098cd456a2c61652134b1a053bb4', 'reply', 7, 3, NULL, NULL, 'whatsapp', 'Su oxígeno es 98. Sus respuestas están bien. Descanse y beba agua. Si empeora, envíe REVISAR o llame al 111. Si está muy mal, al 999. Próximo control: 09:00 de mañana.', NULL, false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM268de97ffbca52c8eb0cb9d37653ee08', NULL),
	(36, 'reply:SM1f3b75f280b3832fc67e6288c23083f1', 'reply', 9, 4, NULL, NULL, 'sms', 'Oxygen 98, pulse 70. Wrong? Send CHANGE.
Are you short of breath?
1 Not at all
2 When I walk round the room
3 With small effort, like getting up
4 At rest, I cannot finish a sentence', '4.1.breathlessness', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM5d72c0b002143cb895e82b8bfb2b565f', NULL),
	(35, 'reply:SM91cbbcf96ed2154ef07dc596521b9ef1', 'reply', 9, 4, NULL, NULL, 'sms', 'Sit still for 5 minutes, with warm hands.
Clip it on a finger and wait a minute.
What does your oximeter show? Send oxygen, then pulse, like 97 72.', '4.1.oximeter', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SMadc82acc3bdaa71266b5cc6f20a8dd20', NULL),
	(37, 'reply:SM0fe99d787601422e582151d41e565a92', 'reply', 9, 4, NULL, NULL, 'sms', 'How tired are you? Send a number.
1 Not tired
2 Too tired for my usual things
3 Hard to wake', '4.1.fatigue', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SMa4c072a93e204ecc3fc3751ce2e47705', NULL),
	(40, 'reply:SM33bb415c3b562ca3e9be6836bf4baebb', 'reply', 9, 4, NULL, NULL, 'sms', 'How clear is your thinking? Send a number.
1 As usual
2 Less alert than usual
3 Confused', '4.1.alertness', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SMea884f5d857734a37fb3a93a74e84694', NULL),
	(39, 'reply:SMedef0342c9c430daff797131d8a69583', 'reply', 9, 4, NULL, NULL, 'sms', 'Do your muscles ache? Send a number.
1 No
2 Some
3 Very bad', '4.1.aches', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM9882d461625ec1ad66c6cbbb19638952', NULL),
	(41, 'reply:SM1eeb92899cd9ad4353124b51ba61889e', 'reply', 9, 4, NULL, NULL, 'sms', 'If it feels safe, walk 40 steps, then send your oxygen again. Stop if you are dizzy, breathless or in pain. Or send SKIP.', '4.1.exertion', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SMa300216fb15f392a46e2932c27a28c8f', NULL),
	(42, 'reply:SM6e857b6f40922a89f496638e2db09b3c', 'reply', 9, 4, NULL, NULL, 'sms', 'Your oxygen is 98. Your answers look fine. Rest and drink plenty. If you feel worse, send CHECK or ring 111. If very ill, call 999. Next check-in: 09:00 tomorrow.', NULL, false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM2f8645ba221f56a70372f3d1ec22572b', NULL),
	(43, '749cc673bc954abd87fd4ee62d019068', 'welcome', 11, 5, NULL, NULL, 'sms', 'Hello Paula. This is your home monitoring service. Your care team has asked us to check how you are each day, by text. Are you Paula or their carer, and is that OK? Reply YES or NO.
If you are very ill, call 999. To stop our texts at any time, send STOP.', '5.0.consent', false, 'sms', 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM0c345d3b2c937aeebb89e745286bc483', NULL),
	(51, 'reply:SM2cf778cc4f3fbcd8fe6bf350e3717139', 'reply', 11, 5, NULL, NULL, 'sms', 'If it feels safe, walk 40 steps, then send your oxygen again. Stop if you are dizzy, breathless or in pain. Or send SKIP.', '5.1.exertion', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SMb31e099d3fd42d97f406fa34b0b2cadf', NULL),
	(44, 'reply:SM7fc1ce3dfb147f1f98ff413792b3b6d1', 'reply', 11, 5, NULL, NULL, 'sms', 'Thank you.
Do you have any of these now?
- too breathless to say a short sentence
- breathing suddenly worse
- chest pain or pressure
- blue lips or face
- coughing blood
- cold, clammy or blotchy skin
- a rash that does not fade
- a faint, collapse or fit
- newly confused, or hard to wake
- little or no pee
Reply YES or NO.', '5.1.danger', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM349029512674aa4d3be6096cf2e528cd', NULL),
	(45, 'reply:SM9dd79a1b2be1375571427dedfe7f9918', 'reply', 11, 5, NULL, NULL, 'sms', 'Sit still for 5 minutes, with warm hands.
Clip it on a finger and wait a minute.
What does your oximeter show? Send oxygen, then pulse, like 97 72.', '5.1.oximeter', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SMa1a0517d47b2a3fde2567e86db2ed480', NULL),
	(46, 'reply:SM0db17f71f01ba14472c3e5ef93ba71bf', 'reply', 11, 5, NULL, NULL, 'sms', 'Oxygen 98, pulse 70. Wrong? Send CHANGE.
Are you short of breath?
1 Not at all
2 When I walk round the room
3 With small effort, like getting up
4 At rest, I cannot finish a sentence', '5.1.breathlessness', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SMb46779a3c826377572f56e57696030bc', NULL),
	(52, 'reply:SM8d24383d096fc0c0d1791de4d0e4f51c', 'reply', 11, 5, NULL, NULL, 'sms', 'Thank you. Your answers look fine. Rest and drink plenty. If you feel worse, send CHECK or ring 111. If very ill, call 999. Next check-in: 09:00 tomorrow.', NULL, false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM204ba512e216191a0f4cc78033c29556', NULL),
	(47, 'reply:SMdec71cc8e8d96d1ed2ef90bd768fbc5b', 'reply', 11, 5, NULL, NULL, 'sms', 'How tired are you? Send a number.
1 Not tired
2 Too tired for my usual things
3 Hard to wake', '5.1.fatigue', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM61e2d1181b1627dcc6ab21769f268211', NULL),
	(48, 'reply:SM34108272a3089b114c17d3a02057ff17', 'reply', 11, 5, NULL, NULL, 'sms', 'Do you have a fever? Send a number.
1 No
2 Yes, I feel hot or feverish
3 Shivers that I cannot stop', '5.1.fever', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SMce38f0049b2434e56e8ed9bc482439bd', NULL),
	(49, 'reply:SM269cab58f497ace095b42f73e65b6771', 'reply', 11, 5, NULL, NULL, 'sms', 'Do your muscles ache? Send a number.
1 No
2 Some
3 Very bad', '5.1.aches', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM9523f94974369031a26d460b77913e5b', NULL),
	(50, 'reply:SMb165ab2d8f1c33d1c211fcf41fd3082a', 'reply', 11, 5, NULL, NULL, 'sms', 'How clear is your thinking? Send a number.
1 As usual
2 Less alert than usual
3 Confused', '5.1.alertness', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM155eab4b43cbbf8292569093a5d6f819', NULL),
	(55, 'reply:SMee0ae1b1e1575b9c69d8c11eea9dfa37', 'reply', 13, 6, NULL, NULL, 'sms', 'Are you short of breath?
1 Not at all
2 When I walk round the room
3 With small effort, like getting up
4 At rest, I cannot finish a sentence', '6.1.breathlessness', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM8fb6bc46a425f26cc818794b36e39496', NULL),
	(53, '9830cd4a5c3646079b0aaf64325ecc9c', 'welcome', 13, 6, NULL, NULL, 'sms', 'Hello Derek. This is your home monitoring service. Your care team has asked us to check how you are each day, by text. Are you Derek or their carer, and is that OK? Reply YES or NO.
If you are very ill, call 999. To stop our texts at any time, send STOP.', '6.0.consent', false, 'sms', 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SMe896f08235777f423a774ece9c445748', NULL),
	(59, 'reply:SMce3ea7b89220d3cf660447466b9e1423', 'reply', 13, 6, NULL, NULL, 'sms', 'How clear is your thinking? Send a number.
1 As usual
2 Less alert than usual
3 Confused', '6.1.alertness', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM16711da2bf790e5fc95c85c1e01a81bf', NULL),
	(54, 'reply:SM1c555ddce5d9a78c4a9d92fac2518c6c', 'reply', 13, 6, NULL, NULL, 'sms', 'Thank you.
Do you have any of these now?
- too breathless to say a short sentence
- breathing suddenly worse
- chest pain or pressure
- blue lips or face
- coughing blood
- cold, clammy or blotchy skin
- a rash that does not fade
- a faint, collapse or fit
- newly confused, or hard to wake
- little or no pee
Reply YES or NO.', '6.1.danger', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM0c843001c8e935dab731eb491a4be08e', NULL),
	(56, 'reply:SMeae6e7168aefd8b6ffdf4bf129cc228e', 'reply', 13, 6, NULL, NULL, 'sms', 'How tired are you? Send a number.
1 Not tired
2 Too tired for my usual things
3 Hard to wake', '6.1.fatigue', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM952008668673a42c05439722af192a71', NULL),
	(57, 'reply:SM82b00204f50242e159731dc5e60fe5f4', 'reply', 13, 6, NULL, NULL, 'sms', 'Do you have a fever? Send a number.
1 No
2 Yes, I feel hot or feverish
3 Shivers that I cannot stop', '6.1.fever', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM5c37479904ac5c48ead72f8a91c37a86', NULL),
	(58, 'reply:SM00565447f9d7770f1002b329b03f4871', 'reply', 13, 6, NULL, NULL, 'sms', 'Do your muscles ache? Send a number.
1 No
2 Some
3 Very bad', '6.1.aches', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM7abf4bd50e2e5d12886eff87645f203f', NULL),
	(60, 'reply:SMe156c4676312f586df6bbc13c44a28a1', 'reply', 13, 6, NULL, NULL, 'sms', 'Thank you. Your answers look fine. Rest and drink plenty. If you feel worse, send CHECK or ring 111. If very ill, call 999. Next check-in: 09:00 tomorrow.', NULL, false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM63aa4182008483112c72965dde1ad6db', NULL),
	(61, '0bac81236f5240439dd8f379ca8140f4', 'follow_up', 13, 6, NULL, NULL, 'sms', 'Hello Derek. Your check-ins have now ended. Thank you for taking part. Very ill? Call 999. For advice, ring 111.', NULL, false, 'sms', 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM8b7b3ad10b610a5f9de7d16bc78f42e5', NULL),
	(62, '1ac2ddcd4d724017a6c796daf2ca84be', 'welcome', 17, 8, NULL, NULL, 'sms', 'Hello Quentin. This is your home monitoring service. Your care team has asked us to check how you are each day, by text. Are you Quentin or their carer, and is that OK? Reply YES or NO.
If you are very ill, call 999. To stop our texts at any time, send STOP.', '8.0.consent', false, 'sms', 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM9af5ad0ea551a11b3f1b848b465fc9e7', NULL),
	(63, 'reply:SM683535442a7e113d871f50e8d0b62a6f', 'reply', 17, 8, NULL, NULL, 'sms', 'Thank you.
Do you have any of these now?
- too breathless to say a short sentence
- breathing suddenly worse
- chest pain or pressure
- blue lips or face
- coughing blood
- cold, clammy or blotchy skin
- a rash that does not fade
- a faint, collapse or fit
- newly confused, or hard to wake
- little or no pee
Reply YES or NO.', '8.1.danger', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SMada932b8b6ecffce42a1867731f6f17c', NULL),
	(64, 'reply:SM9917e3d44b74bb2cc389e2ef89711982', 'reply', 17, 8, NULL, NULL, 'sms', 'Sit still for 5 minutes, with warm hands.
Clip it on a finger and wait a minute.
What does your oximeter show? Send oxygen, then pulse, like 97 72.', '8.1.oximeter', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM93d765a0ea252508fb16576b37007943', NULL),
	(89, 'prompt:2022-01-11T09:00:7', 'prompt', 15, 7, NULL, NULL, 'telephone', NULL, NULL, false, 'direct', 2, '2022-01-11 09:00:00', NULL, '2022-01-12 00:00:00', 0, 'cancelled', NULL, NULL),
	(72, 'a9d6b183c87748ee84a0f66879fad028', 'welcome', 19, 9, NULL, NULL, 'sms', 'Hello Lionel. This is your home monitoring service. Your care team has asked us to check how you are each day, by text. Are you Lionel or their carer, and is that OK? Reply YES or NO.
If you are very ill, call 999. To stop our texts at any time, send STOP.', '9.0.consent', false, 'sms', 1, '2022-01-10 19:00:00', NULL, '2022-01-10 23:00:00', 1, 'delivered', 'SM9602382fd7eedf4ba16aca115498e5dc', NULL),
	(65, 'reply:SM15d5e52ed22e01c5c84ad283e2220dd4', 'reply', 17, 8, NULL, NULL, 'sms', 'Oxygen 98, pulse 70. Wrong? Send CHANGE.
Are you short of breath?
1 Not at all
2 When I walk round the room
3 With small effort, like getting up
4 At rest, I cannot finish a sentence', '8.1.breathlessness', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SMd1525ada486cc15fb87333f339a2b252', NULL),
	(66, 'reply:SMf78c3dc5d07875625519fd6c3e623b22', 'reply', 17, 8, NULL, NULL, 'sms', 'How tired are you? Send a number.
1 Not tired
2 Too tired for my usual things
3 Hard to wake', '8.1.fatigue', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM89856da8af50b2e8ecb3dcb75e5ad829', NULL),
	(78, 'reply:SMe35e745a5082408104493c69efea30b4', 'reply', 21, 10, NULL, NULL, 'sms', 'Sit still for 5 minutes, with warm hands.
Clip it on a finger and wait a minute.
What does your oximeter show? Send oxygen, then pulse, like 97 72.', '10.1.oximeter', false, NULL, 1, '2022-01-11 05:00:00', NULL, '2022-01-11 09:00:00', 1, 'delivered', 'SM9661d757ecd7ba66c6fbb8fba16c384f', NULL),
	(67, 'reply:SMa62cd34ad6282b291a69797845307e71', 'reply', 17, 8, NULL, NULL, 'sms', 'Do you have a fever? Send a number.
1 No
2 Yes, I feel hot or feverish
3 Shivers that I cannot stop', '8.1.fever', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM9f1f776f5e722bab87aa396d9efbe555', NULL),
	(73, 'reply:SM702b4a81d73fc832097be135fc88b5f7', 'reply', 19, 9, NULL, NULL, 'sms', 'Thank you.
Do you have any of these now?
- too breathless to say a short sentence
- breathing suddenly worse
- chest pain or pressure
- blue lips or face
- coughing blood
- cold, clammy or blotchy skin
- a rash that does not fade
- a faint, collapse or fit
- newly confused, or hard to wake
- little or no pee
Reply YES or NO.', '9.1.danger', false, NULL, 1, '2022-01-10 19:00:00', NULL, '2022-01-10 23:00:00', 1, 'delivered', 'SMeb9970ce658d17a85df072be7e73879b', NULL),
	(68, 'reply:SM910f2e2f71e2d39054dad15e48240a19', 'reply', 17, 8, NULL, NULL, 'sms', 'Do your muscles ache? Send a number.
1 No
2 Some
3 Very bad', '8.1.aches', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SM8c4611086d5edcd5b25cca2b5de2c88c', NULL),
	(69, 'reply:SM16598225898ba14d6862ad971c244be3', 'reply', 17, 8, NULL, NULL, 'sms', 'How clear is your thinking? Send a number.
1 As usual
2 Less alert than usual
3 Confused', '8.1.alertness', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SMde92c47ccff78f96041f85d4057de630', NULL),
	(76, 'b375f79dd7b6419fa86e044fc47482e0', 'welcome', 21, 10, NULL, NULL, 'sms', 'Hello Abby. This is your home monitoring service. Your care team has asked us to check how you are each day, by text. Are you Abby or their carer, and is that OK? Reply YES or NO.
If you are very ill, call 999. To stop our texts at any time, send STOP.', '10.0.consent', false, 'sms', 1, '2022-01-11 05:00:00', NULL, '2022-01-11 09:00:00', 1, 'delivered', 'SMf5f91d8b665b2fb6a04b0cdc39ce9ead', NULL),
	(70, 'reply:SM739f08d06174d15783734c6f80b79d97', 'reply', 17, 8, NULL, NULL, 'sms', 'If it feels safe, walk 40 steps, then send your oxygen again. Stop if you are dizzy, breathless or in pain. Or send SKIP.', '8.1.exertion', false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SMf4dfe011c51922522a46fedce31eec53', NULL),
	(74, 'reply:SMe072cf534184a774364b68c48678aeec', 'reply', 19, 9, NULL, NULL, 'sms', 'Sit still for 5 minutes, with warm hands.
Clip it on a finger and wait a minute.
What does your oximeter show? Send oxygen, then pulse, like 97 72.', '9.1.oximeter', false, NULL, 1, '2022-01-10 19:00:00', NULL, '2022-01-10 23:00:00', 1, 'delivered', 'SM75b4033fc69f177f5f2a4aae63cd05ff', NULL),
	(71, 'reply:SMa651dcde4a5085f7ef478d5768b05591', 'reply', 17, 8, NULL, NULL, 'sms', 'Your oxygen is 98. Your answers look fine. Rest and drink plenty. If you feel worse, send CHECK or ring 111. If very ill, call 999. Next check-in: 09:30 tomorrow.', NULL, false, NULL, 1, '2022-01-10 10:00:00', NULL, '2022-01-10 14:00:00', 1, 'delivered', 'SMa129b4d0e06a51864a956628b185bd67', NULL),
	(75, 'reply:SM49e0e168289aa985ed07552a55d41a92', 'reply', 19, 9, NULL, NULL, 'sms', 'Oxygen 98, pulse 70. Wrong? Send CHANGE.
Are you short of breath?
1 Not at all
2 When I walk round the room
3 With small effort, like getting up
4 At rest, I cannot finish a sentence', '9.1.breathlessness', false, NULL, 1, '2022-01-10 19:00:00', NULL, '2022-01-10 23:00:00', 1, 'delivered', 'SM379fd985ce482ec3b183bc6c8d843698', NULL),
	(77, 'reply:SM8e57229a83b2b50e93cade743f89787a', 'reply', 21, 10, NULL, NULL, 'sms', 'Thank you.
Do you have any of these now?
- too breathless to say a short sentence
- breathing suddenly worse
- chest pain or pressure
- blue lips or face
- coughing blood
- cold, clammy or blotchy skin
- a rash that does not fade
- a faint, collapse or fit
- newly confused, or hard to wake
- little or no pee
Reply YES or NO.', '10.1.danger', false, NULL, 1, '2022-01-11 05:00:00', NULL, '2022-01-11 09:00:00', 1, 'delivered', 'SM7711b07936c19d004db4b76750cda72a', NULL),
	(80, 'notice:2022-01-11T08', 'notice', 2, NULL, NULL, 2, 'sms', 'RECAP: 1 new on the worklist, none urgent. https://bot.example/', NULL, false, 'staff', 1, '2022-01-11 08:00:00', NULL, '2022-01-11 08:30:00', 1, 'delivered', 'SM72d35a662cba514f9ee47f7bfd32f7de', NULL),
	(79, 'c20e620ceeaf4115abc855d3cc2d5efc', 'follow_up', 21, 10, NULL, NULL, 'sms', 'Hello Abby. We have not heard from you. Sit still for 5 minutes, with warm hands.
Clip it on a finger and wait a minute.
What does your oximeter show? Send oxygen, then pulse, like 97 72.', '10.1.oximeter', false, 'sms', 1, '2022-01-11 08:00:00', NULL, '2022-01-11 12:00:00', 1, 'delivered', 'SMf46ea7347bbe745b6250124287df0778', NULL),
	(81, 'c9fa2979cfbf4b6692f4c4f4f450583d', 'welcome', 23, 11, NULL, NULL, 'sms', 'Hello Olive. This is your home monitoring service. Your care team has asked us to check how you are each day, by text. Are you Olive or their carer, and is that OK? Reply YES or NO.
If you are very ill, call 999. To stop our texts at any time, send STOP.', '11.0.consent', false, 'sms', 1, '2022-01-11 08:25:00', NULL, '2022-01-11 12:25:00', 1, 'delivered', 'SM7c18b1cedad5e10e0342cc7d29c94797', NULL),
	(82, 'reply:SM588890e23a159ab1f09464238376c017', 'reply', 23, 11, NULL, NULL, 'sms', 'Thank you.
Do you have any of these now?
- too breathless to say a short sentence
- breathing suddenly worse
- chest pain or pressure
- blue lips or face
- coughing blood
- cold, clammy or blotchy skin
- a rash that does not fade
- a faint, collapse or fit
- newly confused, or hard to wake
- little or no pee
Reply YES or NO.', '11.1.danger', false, NULL, 1, '2022-01-11 08:25:00', NULL, '2022-01-11 12:25:00', 1, 'delivered', 'SM8e1aaba97334ad32f69b2807a08f09bf', NULL),
	(83, 'reply:SMbc112149c014bd175dd7d81007a2b16b', 'reply', 23, 11, NULL, NULL, 'sms', 'Sit still for 5 minutes, with warm hands.
Clip it on a finger and wait a minute.
What does your oximeter show? Send oxygen, then pulse, like 97 72.', '11.1.oximeter', false, NULL, 1, '2022-01-11 08:25:00', NULL, '2022-01-11 12:25:00', 1, 'delivered', 'SM96829dfdf825b6406b7d77f59bfd842c', NULL),
	(84, 'reply:SM43aae0ce835cf415ac62c3353adbfe8b', 'reply', 23, 11, NULL, NULL, 'sms', 'Oxygen 94, pulse 80. Wrong? Send CHANGE.
That is a bit low. Sit still for 5 minutes, warm your hand and measure again. Send the new number.', '11.1.oximeter', false, NULL, 1, '2022-01-11 08:25:00', NULL, '2022-01-11 12:25:00', 1, 'delivered', 'SM28d44226eb761a978f6cead8fc4e5e0f', NULL),
	(92, 'bef904f6786b42a8a5a9a15a222023ae', 'follow_up', 23, 11, NULL, NULL, 'sms', 'We are contacting a clinician. No call in 30 minutes? Ring 111. If worse, 999.
Are you short of breath?
1 Not at all
2 When I walk round the room
3 With small effort, like getting up
4 At rest, I cannot finish a sentence', '11.1.breathlessness', true, 'direct', 0, '2022-01-11 09:25:00', NULL, '2022-01-11 13:25:00', 1, 'delivered', 'SM4ccc3c6f7d9edc7f42ddf4319fcb1db8', NULL),
	(90, 'notice:2022-01-11T09', 'notice', 2, NULL, NULL, 2, 'sms', 'RECAP: 1 new on the worklist, none urgent. https://bot.example/', NULL, false, 'staff', 1, '2022-01-11 09:00:00', NULL, '2022-01-11 09:30:00', 1, 'delivered', 'SMadbf109ff3b88df675e04613573652c0', NULL),
	(87, 'prompt:2022-01-11T09:00:4', 'prompt', 9, 4, NULL, NULL, 'sms', 'Hello Oscar. It is time for your check-in.
Do you have any of these now?
- too breathless to say a short sentence
- breathing suddenly worse
- chest pain or pressure
- blue lips or face
- coughing blood
- cold, clammy or blotchy skin
- a rash that does not fade
- a faint, collapse or fit
- newly confused, or hard to wake
- little or no pee
Reply YES or NO.', '4.2.danger', false, 'sms', 2, '2022-01-11 09:00:00', NULL, '2022-01-12 00:00:00', 1, 'delivered', 'SM1ab78288b56fed410a67b1718bf8c0a9', NULL),
	(86, 'prompt:2022-01-11T09:00:1', 'prompt', 3, 1, NULL, NULL, 'sms', 'Hello Ada. It is time for your check-in.
Do you have any of these now?
- too breathless to say a short sentence
- breathing suddenly worse
- chest pain or pressure
- blue lips or face
- coughing blood
- cold, clammy or blotchy skin
- a rash that does not fade
- a faint, collapse or fit
- newly confused, or hard to wake
- little or no pee
Reply YES or NO.', '1.2.danger', false, 'sms', 2, '2022-01-11 09:00:00', NULL, '2022-01-12 00:00:00', 1, 'delivered', 'SM01a333f87cdc5e1eed672abe0d2cd774', NULL),
	(88, 'prompt:2022-01-11T09:00:2', 'prompt', 5, 2, NULL, NULL, 'sms', 'Hello Grace. It is time for your check-in.
Do you have any of these now?
- too breathless to say a short sentence
- breathing suddenly worse
- chest pain or pressure
- blue lips or face
- coughing blood
- cold, clammy or blotchy skin
- a rash that does not fade
- a faint, collapse or fit
- newly confused, or hard to wake
- little or no pee
Reply YES or NO.', '2.2.danger', false, 'sms', 2, '2022-01-11 09:00:00', NULL, '2022-01-12 00:00:00', 1, 'delivered', 'SM4a8bfc6430d89e701ab7ed645d619d7c', NULL),
	(85, 'prompt:2022-01-11T09:00:3', 'prompt', 7, 3, NULL, NULL, 'whatsapp', 'Hola, Inés. Es la hora de su control.
¿Tiene ahora algo de esto?
- le falta el aire para decir una frase corta
- respira peor de repente
- dolor o presión en el pecho
- labios o cara azules
- tose sangre
- piel fría, húmeda o con manchas
- sarpullido que no se va al apretar
- desmayo o convulsión
- confusión nueva, o cuesta despertarle
- poca o ninguna orina
Responda SI o NO.', '3.2.danger', false, 'whatsapp', 2, '2022-01-11 09:00:00', NULL, '2022-01-12 00:00:00', 1, 'delivered', 'SM4004f583373613c601044e5b54297f42', NULL),
	(91, 'page:3:1:2', 'page', 2, NULL, 3, 2, 'sms', 'RECAP alert 3, RED: Oxygen 94%, and no repeat reading. Reply ACCEPT 3 to take it. https://bot.example/alerts/3', NULL, false, 'staff', 0, '2022-01-11 09:25:00', NULL, NULL, 1, 'delivered', 'SMf7f44e7ed08a04a272dd3956348b4590', NULL),
	(93, 'reply:SMfd63fe7df53040266902a40b066e3350', 'reply', 5, 2, NULL, NULL, 'sms', 'What does your oximeter show? Send oxygen, then pulse, like 97 72.', '2.2.oximeter', false, NULL, 1, '2022-01-11 09:28:00', NULL, '2022-01-11 13:28:00', 1, 'delivered', 'SM3d73b8fb40148c9c4ad5624ecc3a8132', NULL),
	(94, 'reply:SMc0ee64cd02bf68872e1ce09f3b850ea1', 'reply', 5, 2, NULL, NULL, 'sms', 'Oxygen 97, pulse 72. Wrong? Send CHANGE.
Are you short of breath?
1 Not at all
2 When I walk round the room
3 With small effort, like getting up
4 At rest, I cannot finish a sentence', '2.2.breathlessness', false, NULL, 1, '2022-01-11 09:28:00', NULL, '2022-01-11 13:28:00', 1, 'delivered', 'SM01907e1d0f41c88b200120b5d00de7da', NULL),
	(95, 'c47a02151cb14f8791d37a900793cf63', 'welcome', 25, 12, NULL, NULL, 'sms', 'Hello Ivy. This is your home monitoring service. Your care team has asked us to check how you are each day, by text. Are you Ivy or their carer, and is that OK? Reply YES or NO.
If you are very ill, call 999. To stop our texts at any time, send STOP.', '12.0.consent', false, 'sms', 1, '2022-01-11 09:28:00', NULL, '2022-01-11 13:28:00', 1, 'delivered', 'SM532fa5c6a59ea2b10fc3f4d9118341f1', NULL),
	(96, 'af654dce679244d2b26e19d90c4ab500', 'welcome', 27, 13, NULL, NULL, 'sms', 'Hello Lena. This is your home monitoring service. Your care team has asked us to check how you are each day, by text. Are you Lena or their carer, and is that OK? Reply YES or NO.
If you are very ill, call 999. To stop our texts at any time, send STOP.', '13.0.consent', false, 'sms', 1, '2022-01-11 09:28:00', NULL, '2022-01-11 13:28:00', 1, 'delivered', 'SM321d2c982ab71bdb73a21ab94a58a2e9', NULL),
	(97, 'reply:SM6a5499114a44a2b77835f180af0956e9', 'reply', 27, 13, NULL, NULL, 'sms', 'Thank you.
Do you have any of these now?
- too breathless to say a short sentence
- breathing suddenly worse
- chest pain or pressure
- blue lips or face
- coughing blood
- cold, clammy or blotchy skin
- a rash that does not fade
- a faint, collapse or fit
- newly confused, or hard to wake
- little or no pee
Reply YES or NO.', '13.1.danger', false, NULL, 1, '2022-01-11 09:28:00', NULL, '2022-01-11 13:28:00', 1, 'delivered', 'SM53c7c3ed8775083113a951d765bbf743', NULL),
	(98, 'reply:SM5c446057000e9a8b83b98e60e299d78a', 'reply', 27, 13, NULL, NULL, 'sms', 'Sit still for 5 minutes, with warm hands.
Clip it on a finger and wait a minute.
What does your oximeter show? Send oxygen, then pulse, like 97 72.', '13.1.oximeter', false, NULL, 1, '2022-01-11 09:28:00', NULL, '2022-01-11 13:28:00', 1, 'delivered', 'SM735dca14c642adfe741ec244aed51416', NULL),
	(99, 'reply:SM314d38f1f59c381cdc719829fb10bacf', 'reply', 27, 13, NULL, NULL, 'sms', 'Oxygen 94, pulse 80. Wrong? Send CHANGE.
That is a bit low. Sit still for 5 minutes, warm your hand and measure again. Send the new number.', '13.1.oximeter', false, NULL, 1, '2022-01-11 09:28:00', NULL, '2022-01-11 13:28:00', 1, 'delivered', 'SM4febbf1e8bb42bf7e6a0ce9dd7476227', NULL),
	(100, 'c28b2003988e4359a4fd2b874f076112', 'welcome', 29, 14, NULL, NULL, 'sms', 'Hello Pat. This is your home monitoring service. Your care team has asked us to check how you are each day, by text. Are you Pat or their carer, and is that OK? Reply YES or NO.
If you are very ill, call 999. To stop our texts at any time, send STOP.', '14.0.consent', false, 'sms', 1, '2022-01-11 09:28:00', NULL, '2022-01-11 13:28:00', 1, 'delivered', 'SM688da50ab1889ad410c251b8318fa072', NULL),
	(101, 'reply:SM42aecf3b1456ca39eb5614cc472dc1a3', 'reply', 29, 14, NULL, NULL, 'sms', 'Thank you.
Do you have any of these now?
- too breathless to say a short sentence
- breathing suddenly worse
- chest pain or pressure
- blue lips or face
- coughing blood
- cold, clammy or blotchy skin
- a rash that does not fade
- a faint, collapse or fit
- newly confused, or hard to wake
- little or no pee
Reply YES or NO.', '14.1.danger', false, NULL, 1, '2022-01-11 09:28:00', NULL, '2022-01-11 13:28:00', 1, 'delivered', 'SMa14a07319168cde28b82236929898238', NULL),
	(102, 'reply:SMbaf58231db902558ca6db0bb6c4e12c8', 'reply', 29, 14, NULL, NULL, 'sms', 'Sit still for 5 minutes, with warm hands.
Clip it on a finger and wait a minute.
What does your oximeter show? Send oxygen, then pulse, like 97 72.', '14.1.oximeter', false, NULL, 1, '2022-01-11 09:28:00', NULL, '2022-01-11 13:28:00', 1, 'delivered', 'SMfc5bb8fa78ae06ad45389124019c8b82', NULL),
	(103, 'reply:SM516c56b093704c1696960ebd4443134f', 'reply', 29, 14, NULL, NULL, 'sms', 'Which number is your oxygen, 98 or 89? It is marked SpO2 or %. Send just that number.', '14.1.oximeter', false, NULL, 1, '2022-01-11 09:28:00', NULL, '2022-01-11 13:28:00', 1, 'delivered', 'SMf5fa675ce0b398001b5d3e7deb701d2c', NULL),
	(109, '8507120a720841589d79ac4a2d1c4af8', 'welcome', 33, 16, NULL, NULL, 'sms', 'Hello Nora. This is your home monitoring service. Your care team has asked us to check how you are each day, by text. Are you Nora or their carer, and is that OK? Reply YES or NO.
If you are very ill, call 999. To stop our texts at any time, send STOP.', '16.0.consent', false, 'sms', 1, '2022-01-11 09:28:00', NULL, '2022-01-11 13:28:00', 1, 'delivered', 'SM12d766dfef2081bcb0e3c3299a18112b', NULL),
	(104, 'bc65fcb21ce043f2a03abb0767513b80', 'welcome', 31, 15, NULL, NULL, 'sms', 'Hello Colin. This is your home monitoring service. Your care team has asked us to check how you are each day, by text. Are you Colin or their carer, and is that OK? Reply YES or NO.
If you are very ill, call 999. To stop our texts at any time, send STOP.', '15.0.consent', false, 'sms', 1, '2022-01-11 09:28:00', NULL, '2022-01-11 13:28:00', 1, 'delivered', 'SMbaccd49cec3ca0d09c2b4af652eeb518', NULL),
	(105, 'reply:SM865e35a2865a14e1c5497c4142a3e22b', 'reply', 31, 15, NULL, NULL, 'sms', 'Thank you.
Do you have any of these now?
- too breathless to say a short sentence
- breathing suddenly worse
- chest pain or pressure
- blue lips or face
- coughing blood
- cold, clammy or blotchy skin
- a rash that does not fade
- a faint, collapse or fit
- newly confused, or hard to wake
- little or no pee
Reply YES or NO.', '15.1.danger', false, NULL, 1, '2022-01-11 09:28:00', NULL, '2022-01-11 13:28:00', 1, 'delivered', 'SMc9e4924f084e2896bc3c6fb085e59fa2', NULL),
	(113, 'reply:SMcd8e2abec1b9816ddd7991712ad6d37f', 'reply', 33, 16, NULL, NULL, 'sms', 'Sorry, I did not understand. For a person, send CALL. Very ill? Call 999. For advice, ring 111. Sit still for 5 minutes, with warm hands.
Clip it on a finger and wait a minute.
What does your oximeter show? Send oxygen, then pulse, like 97 72.', '16.1.oximeter', false, NULL, 1, '2022-01-11 09:28:00', NULL, '2022-01-11 13:28:00', 1, 'delivered', 'SM2dedd3a041583da6c57756dd6aec5e7b', NULL),
	(106, 'reply:SMd405804626f8dbc8d743e8aff8cd053d', 'reply', 31, 15, NULL, NULL, 'sms', 'Sit still for 5 minutes, with warm hands.
Clip it on a finger and wait a minute.
What does your oximeter show? Send oxygen, then pulse, like 97 72.', '15.1.oximeter', false, NULL, 1, '2022-01-11 09:28:00', NULL, '2022-01-11 13:28:00', 1, 'delivered', 'SM4c0b8966d7c94e8ba6599414f0aa49dc', NULL),
	(110, 'reply:SM26fb0e131d246edd8065162da6710f57', 'reply', 33, 16, NULL, NULL, 'sms', 'Thank you.
Do you have any of these now?
- too breathless to say a short sentence
- breathing suddenly worse
- chest pain or pressure
- blue lips or face
- coughing blood
- cold, clammy or blotchy skin
- a rash that does not fade
- a faint, collapse or fit
- newly confused, or hard to wake
- little or no pee
Reply YES or NO.', '16.1.danger', false, NULL, 1, '2022-01-11 09:28:00', NULL, '2022-01-11 13:28:00', 1, 'delivered', 'SMe8ff4a2c42e66287fd25ccc5021bc823', NULL),
	(107, 'reply:SMf9712776876f3f6faa5fa4b022330d78', 'reply', 31, 15, NULL, NULL, 'sms', 'Oxygen 96, pulse 70. Wrong? Send CHANGE.
Are you short of breath?
1 Not at all
2 When I walk round the room
3 With small effort, like getting up
4 At rest, I cannot finish a sentence', '15.1.breathlessness', false, NULL, 1, '2022-01-11 09:28:00', NULL, '2022-01-11 13:28:00', 1, 'delivered', 'SMaba16090016a66ad520762d8169775e3', NULL),
	(108, 'reply:SM7e5dce9cf5bb3f2cc141736848507d99', 'reply', 31, 15, NULL, NULL, 'sms', 'Let''s put that right.
What does your oximeter show? Send oxygen, then pulse, like 97 72.', '15.1.oximeter', false, NULL, 1, '2022-01-11 09:28:00', NULL, '2022-01-11 13:28:00', 1, 'delivered', 'SM9efd98e75be8db627bbd9cd79db210fe', NULL),
	(111, 'reply:SMc989cdcd86dde47c6414dfebcd853983', 'reply', 33, 16, NULL, NULL, 'sms', 'Sit still for 5 minutes, with warm hands.
Clip it on a finger and wait a minute.
What does your oximeter show? Send oxygen, then pulse, like 97 72.', '16.1.oximeter', false, NULL, 1, '2022-01-11 09:28:00', NULL, '2022-01-11 13:28:00', 1, 'delivered', 'SM060d0681fcf53f14e6039efe4f287911', NULL),
	(112, 'reply:SM3c4c8fba78e0595df819b54abe6510d3', 'reply', 33, 16, NULL, NULL, 'sms', 'Sorry, I did not understand. Very ill? Call 999. For advice, ring 111. Sit still for 5 minutes, with warm hands.
Clip it on a finger and wait a minute.
What does your oximeter show? Send oxygen, then pulse, like 97 72.', '16.1.oximeter', false, NULL, 1, '2022-01-11 09:28:00', NULL, '2022-01-11 13:28:00', 1, 'delivered', 'SM376fa4049c8310f72503b2ae513db37b', NULL),
	(115, 'reply:SM36fa96eb697eeb979d63506a80091d4e', 'reply', 35, 17, NULL, NULL, 'sms', 'Thank you.
Do you have any of these now?
- too breathless to say a short sentence
- breathing suddenly worse
- chest pain or pressure
- blue lips or face
- coughing blood
- cold, clammy or blotchy skin
- a rash that does not fade
- a faint, collapse or fit
- newly confused, or hard to wake
- little or no pee
Reply YES or NO.', '17.1.danger', false, NULL, 1, '2022-01-11 09:28:00', NULL, '2022-01-11 13:28:00', 1, 'delivered', 'SM5b69b34c254f2c411b88565127540c7c', NULL),
	(114, 'c7e50b0cddfc41bdb338b851116422e4', 'welcome', 35, 17, NULL, NULL, 'sms', 'Hello Mary. This is your home monitoring service. Your care team has asked us to check how you are each day, by text. Are you Mary or their carer, and is that OK? Reply YES or NO.
If you are very ill, call 999. To stop our texts at any time, send STOP.', '17.0.consent', false, 'sms', 1, '2022-01-11 09:28:00', NULL, '2022-01-11 13:28:00', 1, 'delivered', 'SMc5f97ba2ac9e150a108d734c00bb68a8', NULL),
	(119, 'reply:SMbcde24c35cf6df315324bde2ac3e5319', 'reply', 35, 17, NULL, NULL, 'sms', 'About Mary:
How tired are you? Send a number.
1 Not tired
2 Too tired for my usual things
3 Hard to wake', '17.1.fatigue', false, NULL, 1, '2022-01-11 09:28:00', NULL, '2022-01-11 13:28:00', 1, 'delivered', 'SM3c519258d2c4897943e1d2bf30ad73dd', NULL),
	(118, 'reply:SMaf10067d8669b2a6d904e006ff9b603d', 'reply', 35, 17, NULL, NULL, 'sms', 'About Mary: Oxygen 98, pulse 70. Wrong? Send CHANGE.
Are you short of breath?
1 Not at all
2 When I walk round the room
3 With small effort, like getting up
4 At rest, I cannot finish a sentence', '17.1.breathlessness', false, NULL, 1, '2022-01-11 09:28:00', NULL, '2022-01-11 13:28:00', 1, 'delivered', 'SM5c888765e1c1b0e77d97f70a17514c74', NULL),
	(117, 'reply:SM9de7a97650cffbf0dca230af6ab1a81a', 'reply', 35, 17, NULL, NULL, 'sms', 'About Mary: Sit still for 5 minutes, with warm hands.
Clip it on a finger and wait a minute.
What does your oximeter show? Send oxygen, then pulse, like 97 72.', '17.1.oximeter', false, NULL, 1, '2022-01-11 09:28:00', NULL, '2022-01-11 13:28:00', 1, 'delivered', 'SMb148ab61915411b4368ed4203ccf7080', NULL),
	(121, 'reply:SMc809dfbde91d32c10de23f7e0ad2e31b', 'reply', 35, 17, NULL, NULL, 'sms', 'About Mary:
Do your muscles ache? Send a number.
1 No
2 Some
3 Very bad', '17.1.aches', false, NULL, 1, '2022-01-11 09:28:00', NULL, '2022-01-11 13:28:00', 1, 'delivered', 'SM8ee274138c5283706f3fafc6cfbf2030', NULL),
	(120, 'reply:SM27f002b2fd47b84512411c405ed0dba1', 'reply', 35, 17, NULL, NULL, 'sms', 'About Mary:
Do you have a fever? Send a number.
1 No
2 Yes, I feel hot or feverish
3 Shivers that I cannot stop', '17.1.fever', false, NULL, 1, '2022-01-11 09:28:00', NULL, '2022-01-11 13:28:00', 1, 'delivered', 'SM040190fb88da5ec7ed519d5143ab2114', NULL),
	(122, 'reply:SMd45ef972ef014faf4a56de73de7c9906', 'reply', 35, 17, NULL, NULL, 'sms', 'About Mary:
How clear is your thinking? Send a number.
1 As usual
2 Less alert than usual
3 Confused', '17.1.alertness', false, NULL, 1, '2022-01-11 09:28:00', NULL, '2022-01-11 13:28:00', 1, 'delivered', 'SM1ce0c5665ef5da471036510361a2dda8', NULL),
	(123, 'reply:SMdc35a125981f4cf64af84f8d401db29a', 'reply', 35, 17, NULL, NULL, 'sms', 'About Mary:
If it feels safe, walk 40 steps, then send your oxygen again. Stop if you are dizzy, breathless or in pain. Or send SKIP.', '17.1.exertion', false, NULL, 1, '2022-01-11 09:28:00', NULL, '2022-01-11 13:28:00', 1, 'delivered', 'SM4cdb2f1ccbab003c92015b07572401a4', NULL),
	(124, 'reply:SM5177f3127b3fb23f32b5b631bfb89cb0', 'reply', 35, 17, NULL, NULL, 'sms', 'About Mary: Your oxygen is 98. Your answers look fine. Rest and drink plenty. If you feel worse, send CHECK or ring 111. If very ill, call 999. Next check-in: 09:00 tomorrow.', NULL, false, NULL, 1, '2022-01-11 09:28:00', NULL, '2022-01-11 13:28:00', 1, 'delivered', 'SM0e84d733b44e26cd1804831d875c8ab1', NULL),
	(116, 'db4f9bd4278e44a5bfe75f4d30fd1657', 'welcome', 35, 18, NULL, NULL, 'sms', 'Hello John. This is your home monitoring service. Your care team has asked us to check how you are each day, by text. Are you John or their carer, and is that OK? Reply YES or NO.
If you are very ill, call 999. To stop our texts at any time, send STOP.', '18.0.consent', false, 'sms', 1, '2022-01-11 09:28:00', NULL, '2022-01-11 13:28:03', 1, 'delivered', 'SM140bb21b5a9924206feb188e4115be70', NULL),
	(130, 'reply:SM2da69f634c562d3f17d23dd0d0df4112', 'reply', 35, 18, NULL, NULL, 'sms', 'About John:
Do your muscles ache? Send a number.
1 No
2 Some
3 Very bad', '18.1.aches', false, NULL, 1, '2022-01-11 09:28:10', NULL, '2022-01-11 13:28:10', 1, 'delivered', 'SM737e88be201fbc001ec1579186b64792', NULL),
	(125, 'reply:SMc2ec15f022125ea76f91e61c0a86849e', 'reply', 35, 18, NULL, NULL, 'sms', 'About John: Thank you.
Do you have any of these now?
- too breathless to say a short sentence
- breathing suddenly worse
- chest pain or pressure
- blue lips or face
- coughing blood
- cold, clammy or blotchy skin
- a rash that does not fade
- a faint, collapse or fit
- newly confused, or hard to wake
- little or no pee
Reply YES or NO.', '18.1.danger', false, NULL, 1, '2022-01-11 09:28:10', NULL, '2022-01-11 13:28:10', 1, 'delivered', 'SM011f98602168c12179f114a5a1260195', NULL),
	(126, 'reply:SM245c5b4e927263eb4af4cb2736fd01b8', 'reply', 35, 18, NULL, NULL, 'sms', 'About John: Sit still for 5 minutes, with warm hands.
Clip it on a finger and wait a minute.
What does your oximeter show? Send oxygen, then pulse, like 97 72.', '18.1.oximeter', false, NULL, 1, '2022-01-11 09:28:10', NULL, '2022-01-11 13:28:10', 1, 'delivered', 'SM5fd5488a76db54098d11139da9fc26e3', NULL),
	(140, 'reply:SM60554e78ae72d0ad133f3ba13839c90c', 'reply', 38, 19, NULL, NULL, 'sms', 'Do you have a fever? Send a number.
1 No
2 Yes, I feel hot or feverish
3 Shivers that I cannot stop', '19.1.fever', false, NULL, 1, '2022-01-11 09:28:10', NULL, '2022-01-11 13:28:10', 1, 'delivered', 'SM7e28d8f45c4853079cbf189ddb68190f', NULL),
	(127, 'reply:SM92ef869fca86aec58592d6d341b38f02', 'reply', 35, 18, NULL, NULL, 'sms', 'About John: Oxygen 98, pulse 70. Wrong? Send CHANGE.
Are you short of breath?
1 Not at all
2 When I walk round the room
3 With small effort, like getting up
4 At rest, I cannot finish a sentence', '18.1.breathlessness', false, NULL, 1, '2022-01-11 09:28:10', NULL, '2022-01-11 13:28:10', 1, 'delivered', 'SM64351d24869cdb7021d2cce72b87f4f0', NULL),
	(131, 'reply:SM07cf7a54538497e0f536ee14c4432ff5', 'reply', 35, 18, NULL, NULL, 'sms', 'About John:
How clear is your thinking? Send a number.
1 As usual
2 Less alert than usual
3 Confused', '18.1.alertness', false, NULL, 1, '2022-01-11 09:28:10', NULL, '2022-01-11 13:28:10', 1, 'delivered', 'SM0d27ca45e7f43a7e6485cfcd1325e949', NULL),
	(128, 'reply:SMd9beac1c0c9686fd970570b249b7031d', 'reply', 35, 18, NULL, NULL, 'sms', 'About John:
How tired are you? Send a number.
1 Not tired
2 Too tired for my usual things
3 Hard to wake', '18.1.fatigue', false, NULL, 1, '2022-01-11 09:28:10', NULL, '2022-01-11 13:28:10', 1, 'delivered', 'SM33affe68ac2cd9c4230f8e8885c6bea0', NULL),
	(129, 'reply:SMfcc2b652928d6b2855a74774b0294370', 'reply', 35, 18, NULL, NULL, 'sms', 'About John:
Do you have a fever? Send a number.
1 No
2 Yes, I feel hot or feverish
3 Shivers that I cannot stop', '18.1.fever', false, NULL, 1, '2022-01-11 09:28:10', NULL, '2022-01-11 13:28:10', 1, 'delivered', 'SM333e8eb7256360b7068e1b8d7a6711fc', NULL),
	(135, '0813be74d8654cfbb6414002d717747a', 'welcome', 38, 19, NULL, NULL, 'sms', 'Hello Una. This is your home monitoring service. Your care team has asked us to check how you are each day, by text. Are you Una or their carer, and is that OK? Reply YES or NO.
If you are very ill, call 999. To stop our texts at any time, send STOP.', '19.0.consent', false, 'sms', 1, '2022-01-11 09:28:10', NULL, '2022-01-11 13:28:10', 1, 'delivered', 'SM8aee168f4ef4905093206d45255bbe9d', NULL),
	(132, 'reply:SMdcc1dafee735963f3e861b0efd586f92', 'reply', 35, 18, NULL, NULL, 'sms', 'About John:
If it feels safe, walk 40 steps, then send your oxygen again. Stop if you are dizzy, breathless or in pain. Or send SKIP.', '18.1.exertion', false, NULL, 1, '2022-01-11 09:28:10', NULL, '2022-01-11 13:28:10', 1, 'delivered', 'SM711e514eab212c2f67d9158ab46b4587', NULL),
	(133, 'reply:SMfa56ed2d678ca204ec6d134e478d2b00', 'reply', 35, 18, NULL, NULL, 'sms', 'About John: Your oxygen is 98. Your answers look fine. Rest and drink plenty. If you feel worse, send CHECK or ring 111. If very ill, call 999. Next check-in: 09:00 tomorrow.', NULL, false, NULL, 1, '2022-01-11 09:28:10', NULL, '2022-01-11 13:28:10', 1, 'delivered', 'SM144cabcd4992384b00da12af29ebd536', NULL),
	(137, 'reply:SMde586ce8204916ff562f84b2383c32b7', 'reply', 38, 19, NULL, NULL, 'sms', 'Sit still for 5 minutes, with warm hands.
Clip it on a finger and wait a minute.
What does your oximeter show? Send oxygen, then pulse, like 97 72.', '19.1.oximeter', false, NULL, 1, '2022-01-11 09:28:10', NULL, '2022-01-11 13:28:10', 1, 'delivered', 'SM99ef94f58337ea92c0a599c7561b966f', NULL),
	(134, 'reply:SM623c4feb5c51bc881fa2cf7609564614', 'reply', 35, NULL, NULL, NULL, 'sms', 'Very ill? Call 999. For advice, ring 111. Who is this about? Send the name or its number.
1 Mary
2 John', NULL, false, NULL, 1, '2022-01-11 09:28:10', NULL, '2022-01-11 13:28:10', 1, 'delivered', 'SM8cfab5928bb120bd16ff78f9adb673e1', NULL),
	(136, 'reply:SMecfc8c7c8df9768d3e69124f62f78717', 'reply', 38, 19, NULL, NULL, 'sms', 'Thank you.
Do you have any of these now?
- too breathless to say a short sentence
- breathing suddenly worse
- chest pain or pressure
- blue lips or face
- coughing blood
- cold, clammy or blotchy skin
- a rash that does not fade
- a faint, collapse or fit
- newly confused, or hard to wake
- little or no pee
Reply YES or NO.', '19.1.danger', false, NULL, 1, '2022-01-11 09:28:10', NULL, '2022-01-11 13:28:10', 1, 'delivered', 'SM764f82bcb894f5cd0d4dad1d425b3426', NULL),
	(139, 'reply:SMf3886864ef10992d95c08dc4bb349d97', 'reply', 38, 19, NULL, NULL, 'sms', 'How tired are you? Send a number.
1 Not tired
2 Too tired for my usual things
3 Hard to wake', '19.1.fatigue', false, NULL, 1, '2022-01-11 09:28:10', NULL, '2022-01-11 13:28:10', 1, 'delivered', 'SM58bab9b8651c90fd4e192d25e57cfb3c', NULL),
	(138, 'reply:SM6cbdc49bc90d9408337da83cfe2df0b0', 'reply', 38, 19, NULL, NULL, 'sms', 'Oxygen 98, pulse 70. Wrong? Send CHANGE.
Are you short of breath?
1 Not at all
2 When I walk round the room
3 With small effort, like getting up
4 At rest, I cannot finish a sentence', '19.1.breathlessness', false, NULL, 1, '2022-01-11 09:28:10', NULL, '2022-01-11 13:28:10', 1, 'delivered', 'SMa5c4d2ca6abc4a5ef704f17254578223', NULL),
	(141, 'reply:SM4e0435cad54dad3e2ab601d1a81be67a', 'reply', 38, 19, NULL, NULL, 'sms', 'Do your muscles ache? Send a number.
1 No
2 Some
3 Very bad', '19.1.aches', false, NULL, 1, '2022-01-11 09:28:10', NULL, '2022-01-11 13:28:10', 1, 'delivered', 'SM9d8e2b6ee023d8fcd9cd2f1103091126', NULL),
	(142, 'reply:SM09cbdc063408e61b9b752abc4f69709b', 'reply', 38, 19, NULL, NULL, 'sms', 'How clear is your thinking? Send a number.
1 As usual
2 Less alert than usual
3 Confused', '19.1.alertness', false, NULL, 1, '2022-01-11 09:28:10', NULL, '2022-01-11 13:28:10', 1, 'delivered', 'SMf75c931a03f762492a24a520bc5a8862', NULL),
	(143, 'reply:SMe2e5a0ec3919d5fb2143d008ede9e769', 'reply', 38, 19, NULL, NULL, 'sms', 'If it feels safe, walk 40 steps, then send your oxygen again. Stop if you are dizzy, breathless or in pain. Or send SKIP.', '19.1.exertion', false, NULL, 1, '2022-01-11 09:28:10', NULL, '2022-01-11 13:28:10', 1, 'delivered', 'SMe5717cfa55824224b84e2fc5ac1edef6', NULL),
	(165, 'page:12:1:2', 'page', 2, NULL, 12, 2, 'sms', 'RECAP alert 12, EMERGENCY: Chest pain. Reply ACCEPT 12 to take it. https://bot.example/alerts/12', NULL, false, 'staff', 0, '2022-01-11 09:28:10', NULL, NULL, 1, 'delivered', 'SM6257525e4ddab85bc563dccd55f89310', NULL),
	(144, 'reply:SM8fe095d1e89f8e66583fb437e7c5e848', 'reply', 38, 19, NULL, NULL, 'sms', 'Your oxygen is 98. Your answers look fine. Rest and drink plenty. If you feel worse, send CHECK or ring 111. If very ill, call 999. Next check-in: 09:00 tomorrow.', NULL, false, NULL, 1, '2022-01-11 09:28:10', NULL, '2022-01-11 13:28:10', 1, 'delivered', 'SM2cde1ad4d86626c86599fb47b1340bfa', NULL),
	(145, 'reply:SMc14c5bf1892cbb3659a53806b3cc5f2e', 'reply', 38, 19, NULL, NULL, 'sms', 'Sorry, I did not understand. The team will look at this by 09:43 today. Very ill? Call 999. For advice, ring 111. For a person, send CALL. To check in now, send CHECK.', NULL, false, NULL, 1, '2022-01-11 09:28:10', NULL, '2022-01-11 13:28:10', 1, 'delivered', 'SMfe6a2cd6f4b76e503a99e416273d94ac', NULL),
	(150, 'reply:SM353c972f56de9bd9ee63dfb32a890d3a', 'reply', 40, 20, NULL, NULL, 'sms', 'Oxygen 94, pulse 80. Wrong? Send CHANGE. We are contacting a clinician. No call in 30 minutes? Ring 111. If worse, 999.
Are you short of breath?
1 Not at all
2 When I walk round the room
3 With small effort, like getting up
4 At rest, I cannot finish a sentence', '20.1.breathlessness', true, 'direct', 0, '2022-01-11 09:28:10', NULL, '2022-01-11 13:28:10', 1, 'delivered', 'SMf232f3f2840bc12478bd5fff18cd6e35', NULL),
	(146, '26ee7d573c0b42e5925fc4f75fc3fe55', 'welcome', 40, 20, NULL, NULL, 'sms', 'Hello Alan. This is your home monitoring service. Your care team has asked us to check how you are each day, by text. Are you Alan or their carer, and is that OK? Reply YES or NO.
If you are very ill, call 999. To stop our texts at any time, send STOP.', '20.0.consent', false, 'sms', 1, '2022-01-11 09:28:10', NULL, '2022-01-11 13:28:10', 1, 'delivered', 'SM60f02e544d70fb45f5caf87fd0d9a186', NULL),
	(147, 'reply:SMc66ba7bad7fab1dad41be92cdab4aed9', 'reply', 40, 20, NULL, NULL, 'sms', 'Thank you.
Do you have any of these now?
- too breathless to say a short sentence
- breathing suddenly worse
- chest pain or pressure
- blue lips or face
- coughing blood
- cold, clammy or blotchy skin
- a rash that does not fade
- a faint, collapse or fit
- newly confused, or hard to wake
- little or no pee
Reply YES or NO.', '20.1.danger', false, NULL, 1, '2022-01-11 09:28:10', NULL, '2022-01-11 13:28:10', 1, 'delivered', 'SM5eead1a97ea1e813d14cc22a011ae99f', NULL),
	(148, 'reply:SM12dc0d73b286e787299e2f3011751c89', 'reply', 40, 20, NULL, NULL, 'sms', 'Sit still for 5 minutes, with warm hands.
Clip it on a finger and wait a minute.
What does your oximeter show? Send oxygen, then pulse, like 97 72.', '20.1.oximeter', false, NULL, 1, '2022-01-11 09:28:10', NULL, '2022-01-11 13:28:10', 1, 'delivered', 'SM8d2a56938b58815937533539690162c2', NULL),
	(149, 'reply:SMd2f8c9a2d148ae262977a8603a05fa25', 'reply', 40, 20, NULL, NULL, 'sms', 'Oxygen 94, pulse 80. Wrong? Send CHANGE.
That is a bit low. Sit still for 5 minutes, warm your hand and measure again. Send the new number.', '20.1.oximeter', false, NULL, 1, '2022-01-11 09:28:10', NULL, '2022-01-11 13:28:10', 1, 'delivered', 'SMc59e4e5cc5b6ec09bf969e37f6e23e4b', NULL),
	(151, 'page:11:1:2', 'page', 2, NULL, 11, 2, 'sms', 'RECAP alert 11, RED: Oxygen 94%, still low on the repeat; RECAP-O2 risk 3.8%. Reply ACCEPT 11 to take it. https://bot.example/alerts/11', NULL, false, 'staff', 0, '2022-01-11 09:28:10', NULL, NULL, 1, 'delivered', 'SM5b2c6a293265e9f9bb8f49005064683d', NULL),
	(152, 'reply:SM4e51ed8d54ec7437acb5d81393345022', 'reply', 40, 20, NULL, NULL, 'sms', 'How tired are you? Send a number.
1 Not tired
2 Too tired for my usual things
3 Hard to wake', '20.1.fatigue', false, NULL, 1, '2022-01-11 09:28:10', NULL, '2022-01-11 13:28:10', 1, 'delivered', 'SM42bad4b1ee74e9f6db2cb0753ff854d8', NULL),
	(153, 'reply:SM29ba0cdd8ca1701db2d397c9393bdfc1', 'reply', 40, 20, NULL, NULL, 'sms', 'We are contacting a clinician. No call in 30 minutes? Ring 111. If worse, 999.
How is your breathing? Send a number.
1 Same or better
2 Worse than yesterday
3 Much worse in the last hour', '20.1.trend', true, 'direct', 0, '2022-01-11 09:28:10', NULL, '2022-01-11 13:28:10', 1, 'delivered', 'SM68f99c7678466f851c70feb88d387245', NULL),
	(157, 'reply:SM2ad4fb40d4a1bf714cc8c627e0e9ab38', 'reply', 40, 20, NULL, NULL, 'sms', 'Temperature 38.4 C.
Do your muscles ache? Send a number.
1 No
2 Some
3 Very bad', '20.1.aches', false, NULL, 1, '2022-01-11 09:28:10', NULL, '2022-01-11 13:28:10', 1, 'delivered', 'SM6a24463836b390001e9356ecc5535595', NULL),
	(154, 'page:11:2:2', 'page', 2, NULL, 11, 2, 'sms', 'RECAP alert 11, RED: Oxygen 94%, still low on the repeat; RECAP-O2 risk 25.5%; Breathless on small effort. Reply ACCEPT 11 to take it. https://bot.example/alerts/11', NULL, false, 'staff', 0, '2022-01-11 09:28:10', NULL, NULL, 1, 'delivered', 'SM2bab32dfa38104b55ec8d2c4c2e30872', NULL),
	(155, 'reply:SMe7d9a502a492e5d945ae7d5027a5e8cc', 'reply', 40, 20, NULL, NULL, 'sms', 'Do you have a fever? Send a number.
1 No
2 Yes, I feel hot or feverish
3 Shivers that I cannot stop', '20.1.fever', false, NULL, 1, '2022-01-11 09:28:10', NULL, '2022-01-11 13:28:10', 1, 'delivered', 'SMafa8e7afffe0eceb4a5b416d3ae5c08e', NULL),
	(160, 'reply:SM0ca1cc3cb76340015db0df9287c7a88d', 'reply', 40, 20, NULL, NULL, 'sms', 'Thank you. We are contacting a clinician. No call in 30 minutes? Ring 111. If worse, 999. Next check-in: 09:00 tomorrow.', NULL, true, 'direct', 0, '2022-01-11 09:28:10', NULL, '2022-01-11 13:28:10', 1, 'delivered', 'SMd6fe58d23d0b7007c44b1a15a8a67085', NULL),
	(156, 'reply:SMf0707f840af1742a1eed55967d66aba9', 'reply', 40, 20, NULL, NULL, 'sms', 'What is your temperature? Send it like 37.5. No thermometer? Send SKIP.', '20.1.temperature', false, NULL, 1, '2022-01-11 09:28:10', NULL, '2022-01-11 13:28:10', 1, 'delivered', 'SM21c36c18948cf9d1411086b72ee83c09', NULL),
	(158, 'reply:SMeb74c3a377a6b83e8c50c21e014d1f36', 'reply', 40, 20, NULL, NULL, 'sms', 'How clear is your thinking? Send a number.
1 As usual
2 Less alert than usual
3 Confused', '20.1.alertness', false, NULL, 1, '2022-01-11 09:28:10', NULL, '2022-01-11 13:28:10', 1, 'delivered', 'SM92bcd2283df049f5927beeb1bf764269', NULL),
	(159, 'reply:SM38c381002b5826314a03252867650e31', 'reply', 40, 20, NULL, NULL, 'sms', 'Sit still and count your breaths for one minute. How many? If you cannot, send SKIP.', '20.1.breathing_rate', false, NULL, 1, '2022-01-11 09:28:10', NULL, '2022-01-11 13:28:10', 1, 'delivered', 'SM21879711269a3d740cebb42c3e602834', NULL),
	(161, 'reply:SM876bad77f3cc987c08343d00de334a87', 'reply', 2, NULL, NULL, NULL, 'sms', 'Alert 11 is yours. Close it when you have dealt with it: https://bot.example/alerts/11', NULL, false, NULL, 1, '2022-01-11 09:28:10', NULL, '2022-01-11 13:28:10', 1, 'delivered', 'SM70c9dc9fa3d72062c6a55ee2458e983d', NULL),
	(162, 'b2093856d1984eea828c8abe6ba87252', 'welcome', 42, 21, NULL, NULL, 'sms', 'Hello Eric. This is your home monitoring service. Your care team has asked us to check how you are each day, by text. Are you Eric or their carer, and is that OK? Reply YES or NO.
If you are very ill, call 999. To stop our texts at any time, send STOP.', '21.0.consent', false, 'sms', 1, '2022-01-11 09:28:10', NULL, '2022-01-11 13:28:10', 1, 'delivered', 'SM16e84f5357ce9195dbe8244bd1b3b5f0', NULL),
	(163, 'reply:SM81545fc20567d8fa53af214652d40d3c', 'reply', 42, 21, NULL, NULL, 'sms', 'Thank you.
Do you have any of these now?
- too breathless to say a short sentence
- breathing suddenly worse
- chest pain or pressure
- blue lips or face
- coughing blood
- cold, clammy or blotchy skin
- a rash that does not fade
- a faint, collapse or fit
- newly confused, or hard to wake
- little or no pee
Reply YES or NO.', '21.1.danger', false, NULL, 1, '2022-01-11 09:28:10', NULL, '2022-01-11 13:28:10', 1, 'delivered', 'SMde5893b9616695a152b28a9d6e32e9ee', NULL),
	(164, 'reply:SMb8052b85063ecb2a6abba44b1d06905b', 'reply', 42, 21, NULL, NULL, 'sms', 'Call 999 now. Do not wait for us. We are contacting a clinician.', NULL, true, 'direct', 0, '2022-01-11 09:28:10', NULL, '2022-01-11 13:28:10', 1, 'delivered', 'SMcdd5b6c88eae0d4a358817945f543b0e', NULL),
	(170, 'prompt:2022-01-11T09:30:8', 'prompt', 17, 8, NULL, NULL, 'sms', NULL, NULL, false, 'sms', 2, '2022-01-11 09:30:00', '2022-01-11 09:30:00', '2022-01-12 00:00:00', 0, 'pending', NULL, NULL);


INSERT INTO public.patients VALUES
	(1, 3, '[]', 2, 'Ada Reviewed', 'Ada', '1952-01-01', 'female', '9990000018', NULL, 'Riverside', NULL, NULL, false, false, false, NULL, NULL, true, 'OX-7', '2022-01-10', NULL, NULL, NULL, 'sms', 'en', 'Europe/London', '09:00', '2022-01-05', '2022-02-01', '2022-01-10 10:00:00', '2022-02-02 00:00:00', NULL, 'active', '2022-01-12 09:00:00', 'red', 'red', NULL, '{"agreed":true,"check_in":{"number":2,"source":"questions","started_at":"2022-01-11T09:00:00Z","updated_at":"2022-01-11T09:00:00Z","full":true,"level_before":"red","best_recent_spo2":95},"awaiting":"danger","asked_at":"2022-01-11T09:00:00Z","remind_at":"2022-01-11T11:00:00Z","silent_at":"2022-01-11T13:00:00Z","knows_order":true,"has_measured":true,"recent_spo2":[["2022-01-10T10:00:00Z",95]],"heard":["small_effort","score:amber"],"reviewed":[{"answers":{"danger":false,"spo2":95,"pulse":80,"breathlessness":"small_effort","fatigue":"too_tired","trend":"same_or_better","fever":"none","aches":"none","alertness":"usual","breathing_rate":16},"codes":["score:red","small_effort"],"closed_at":"2022-01-10T10:00:00Z"}]}', NULL, NULL, NULL),
	(10, 21, '[]', 1, 'Abby Abandoned', 'Abby', '1982-01-01', 'female', NULL, NULL, NULL, NULL, NULL, false, false, false, NULL, NULL, true, NULL, NULL, NULL, NULL, NULL, 'sms', 'en', 'Europe/London', '09:00', '2022-01-06', '2022-02-02', '2022-01-11 05:00:00', '2022-02-03 00:00:00', NULL, 'active', '2022-01-12 09:00:00', 'amber', 'amber', 'silent', '{"agreed":true,"check_in":{"number":1,"source":"questions","started_at":"2022-01-11T05:00:00Z","updated_at":"2022-01-11T05:00:00Z","full":true,"progress":"abandoned","answers":{"danger":false},"assessment":{"level":"amber","reasons":[{"code":"no_reading","level":"amber","text":"Has an oximeter but gave no reading"}],"model":"recap-gp","published_risk":null,"triage_risk":0.01536770556527555,"protocol_version":"riverside-1"},"last_answered":"danger","spo2_missed":true},"awaiting":"oximeter","asked_at":"2022-01-11T05:00:00Z","closes_at":"2022-01-12T00:00:00Z","heard":["no_reading"]}', NULL, NULL, NULL),
	(7, 15, '[]', 2, 'Tess Telephone', 'Tess', '1982-01-01', 'female', NULL, NULL, NULL, NULL, NULL, false, false, false, NULL, NULL, true, NULL, NULL, NULL, NULL, NULL, 'telephone', 'en', 'Europe/London', '09:00', '2022-01-05', '2022-02-01', '2022-01-10 10:00:00', '2022-02-02 00:00:00', NULL, 'active', '2022-01-12 09:00:00', NULL, 'green', NULL, '{"check_in":{"number":1,"source":"staff","started_at":"2022-01-10T10:00:00Z","updated_at":"2022-01-10T10:00:00Z","full":true,"progress":"finished","answers":{"danger":false,"spo2":97,"breathlessness":"none","fatigue":"none"},"assessment":{"level":"green","reasons":[],"model":"recap-o2","published_risk":0.004451733660103615,"triage_risk":0.004451733660103615,"protocol_version":"riverside-1"}},"short_next":true,"has_measured":true}', NULL, NULL, NULL),
	(11, 23, '[]', 1, 'Olive Overdue', 'Olive', '1982-01-01', 'female', NULL, NULL, NULL, NULL, NULL, false, false, false, NULL, NULL, true, NULL, NULL, NULL, NULL, NULL, 'sms', 'en', 'Europe/London', '09:00', '2022-01-06', '2022-02-02', '2022-01-11 08:25:00', '2022-02-03 00:00:00', NULL, 'active', '2022-01-12 09:00:00', 'red', 'red', NULL, '{"agreed":true,"check_in":{"number":1,"source":"questions","started_at":"2022-01-11T08:25:00Z","updated_at":"2022-01-11T08:25:00Z","full":true,"answers":{"danger":false,"spo2":94,"pulse":80},"assessment":{"level":"red","reasons":[{"code":"spo2:not_repeated","level":"red","text":"Oxygen 94%, and no repeat reading"}],"model":"recap-o2","published_risk":null,"triage_risk":0.011891131644386972,"protocol_version":"riverside-1"},"last_answered":"oximeter","repeat_overdue":true,"raised":["spo2:not_repeated"]},"awaiting":"breathlessness","asked_at":"2022-01-11T09:25:00Z","remind_at":"2022-01-11T11:25:00Z","silent_at":"2022-01-11T13:25:00Z","knows_order":true,"has_measured":true,"heard":["spo2:low"]}', NULL, NULL, NULL),
	(4, 9, '[]', 1, 'Oscar Stopped', 'Oscar', '1982-01-01', 'male', NULL, NULL, NULL, NULL, NULL, false, false, false, NULL, NULL, true, NULL, NULL, NULL, NULL, NULL, 'sms', 'en', 'Europe/London', '09:00', '2022-01-05', '2022-02-01', '2022-01-10 10:00:00', '2022-02-02 00:00:00', NULL, 'active', '2022-01-12 09:00:00', NULL, 'green', 'opted_out', '{"agreed":true,"check_in":{"number":2,"source":"questions","started_at":"2022-01-11T09:00:00Z","updated_at":"2022-01-11T09:00:00Z","full":false,"level_before":"green","best_recent_spo2":98},"knows_order":true,"has_measured":true,"recent_spo2":[["2022-01-10T10:00:00Z",98]]}', NULL, NULL, NULL),
	(2, 5, '[]', 1, 'Grace Midway', 'Grace', '1982-01-01', 'female', NULL, NULL, NULL, NULL, NULL, false, false, false, NULL, NULL, true, NULL, NULL, NULL, NULL, NULL, 'sms', 'en', 'Europe/London', '09:00', '2022-01-05', '2022-02-01', '2022-01-10 10:00:00', '2022-02-02 00:00:00', NULL, 'active', '2022-01-12 09:00:00', NULL, 'green', NULL, '{"agreed":true,"check_in":{"number":2,"source":"questions","started_at":"2022-01-11T09:00:00Z","updated_at":"2022-01-11T09:28:00Z","full":false,"level_before":"green","best_recent_spo2":98,"answers":{"danger":false,"spo2":97,"pulse":72},"assessment":{"level":null,"reasons":[],"model":"recap-o2","published_risk":null,"triage_risk":0.004451733660103615,"protocol_version":"riverside-1"},"last_answered":"oximeter"},"awaiting":"breathlessness","asked_at":"2022-01-11T09:28:00Z","remind_at":"2022-01-11T11:28:00Z","silent_at":"2022-01-11T13:28:00Z","knows_order":true,"has_measured":true,"recent_spo2":[["2022-01-10T10:00:00Z",98]]}', NULL, NULL, NULL),
	(12, 25, '[]', 1, 'Ivy Invited', 'Ivy', '1982-01-01', 'female', NULL, NULL, NULL, NULL, NULL, false, false, false, NULL, NULL, true, NULL, NULL, NULL, NULL, NULL, 'sms', 'en', 'Europe/London', '09:00', '2022-01-06', '2022-02-02', '2022-01-11 09:28:00', '2022-02-03 00:00:00', NULL, 'invited', NULL, NULL, NULL, NULL, '{"awaiting":"consent","asked_at":"2022-01-11T09:28:00Z","remind_at":"2022-01-11T11:28:00Z","silent_at":"2022-01-11T13:28:00Z"}', NULL, NULL, NULL),
	(13, 27, '[]', 1, 'Lena Low', 'Lena', '1982-01-01', 'female', NULL, NULL, NULL, NULL, NULL, false, false, false, NULL, NULL, true, NULL, NULL, NULL, NULL, NULL, 'sms', 'en', 'Europe/London', '09:00', '2022-01-06', '2022-02-02', '2022-01-11 09:28:00', '2022-02-03 00:00:00', NULL, 'active', '2022-01-12 09:00:00', 'amber', 'amber', NULL, '{"agreed":true,"check_in":{"number":1,"source":"questions","started_at":"2022-01-11T09:28:00Z","updated_at":"2022-01-11T09:28:00Z","full":true,"answers":{"danger":false,"spo2":94,"pulse":80},"assessment":{"level":"amber","reasons":[{"code":"spo2:low","level":"amber","text":"Oxygen 94%"}],"model":"recap-o2","published_risk":null,"triage_risk":0.011891131644386972,"protocol_version":"riverside-1"},"last_answered":"oximeter","repeat_by":"2022-01-11T10:28:00Z"},"awaiting":"oximeter","asked_at":"2022-01-11T09:28:00Z","remind_at":"2022-01-11T11:28:00Z","silent_at":"2022-01-11T13:28:00Z","knows_order":true,"has_measured":true,"heard":["spo2:low"]}', NULL, NULL, NULL),
	(14, 29, '[]', 1, 'Pat Pair', 'Pat', '1982-01-01', 'female', NULL, NULL, NULL, NULL, NULL, false, false, false, NULL, NULL, true, NULL, NULL, NULL, NULL, NULL, 'sms', 'en', 'Europe/London', '09:00', '2022-01-06', '2022-02-02', '2022-01-11 09:28:00', '2022-02-03 00:00:00', NULL, 'active', '2022-01-12 09:00:00', NULL, NULL, NULL, '{"agreed":true,"check_in":{"number":1,"source":"questions","started_at":"2022-01-11T09:28:00Z","updated_at":"2022-01-11T09:28:00Z","full":true,"answers":{"danger":false,"spo2":98,"pulse":89},"assessment":{"level":null,"reasons":[],"model":"recap-o2","published_risk":null,"triage_risk":0.003204466657556872,"protocol_version":"riverside-1"},"last_answered":"oximeter","pair":{"first":98,"second":89,"before":{"danger":false},"settle_at":"2022-01-11T09:43:00Z"}},"awaiting":"oximeter","asked_at":"2022-01-11T09:28:00Z","remind_at":"2022-01-11T11:28:00Z","silent_at":"2022-01-11T13:28:00Z","has_measured":true}', NULL, NULL, NULL),
	(15, 31, '[]', 1, 'Colin Correcting', 'Colin', '1982-01-01', 'male', NULL, NULL, NULL, NULL, NULL, false, false, false, NULL, NULL, true, NULL, NULL, NULL, NULL, NULL, 'sms', 'en', 'Europe/London', '09:00', '2022-01-06', '2022-02-02', '2022-01-11 09:28:00', '2022-02-03 00:00:00', NULL, 'active', '2022-01-12 09:00:00', NULL, NULL, NULL, '{"agreed":true,"check_in":{"number":1,"source":"questions","started_at":"2022-01-11T09:28:00Z","updated_at":"2022-01-11T09:28:00Z","full":true,"answers":{"danger":false,"spo2":96,"pulse":70},"assessment":{"level":null,"reasons":[],"model":"recap-o2","published_risk":null,"triage_risk":0.006181460891611154,"protocol_version":"riverside-1"},"last_answered":"oximeter"},"awaiting":"oximeter","asked_at":"2022-01-11T09:28:00Z","remind_at":"2022-01-11T11:28:00Z","silent_at":"2022-01-11T13:28:00Z","correcting":true,"knows_order":true,"has_measured":true}', NULL, NULL, NULL),
	(3, 7, '[]', 1, 'Inés WhatsApp', 'Inés', '1972-01-01', 'female', NULL, NULL, NULL, NULL, NULL, false, false, false, NULL, NULL, true, NULL, NULL, NULL, NULL, NULL, 'whatsapp', 'es', 'Europe/London', '09:00', '2022-01-05', '2022-02-01', '2022-01-10 10:00:00', '2022-02-02 00:00:00', NULL, 'active', '2022-01-12 09:00:00', 'green', 'green', NULL, '{"agreed":true,"check_in":{"number":2,"source":"questions","started_at":"2022-01-11T09:00:00Z","updated_at":"2022-01-11T09:00:00Z","full":false,"level_before":"green","best_recent_spo2":98},"awaiting":"danger","asked_at":"2022-01-11T09:00:00Z","remind_at":"2022-01-11T11:00:00Z","silent_at":"2022-01-11T13:00:00Z","knows_order":true,"has_measured":true,"recent_spo2":[["2022-01-10T10:00:00Z",98]]}', NULL, NULL, NULL),
	(8, 17, '[]', 1, 'Quentin Queued', 'Quentin', '1982-01-01', 'male', NULL, NULL, NULL, NULL, NULL, false, false, false, NULL, NULL, true, NULL, NULL, NULL, NULL, NULL, 'sms', 'en', 'Europe/London', '09:30', '2022-01-05', '2022-02-01', '2022-01-10 10:00:00', '2022-02-02 00:00:00', NULL, 'active', '2022-01-12 09:30:00', 'green', 'green', NULL, '{"agreed":true,"check_in":{"number":1,"source":"questions","started_at":"2022-01-10T10:00:00Z","updated_at":"2022-01-10T10:00:00Z","full":true,"progress":"finished","answers":{"danger":false,"spo2":98,"pulse":70,"breathlessness":"none","fatigue":"none","fever":"none","aches":"none","alertness":"usual","spo2_after_steps":98},"assessment":{"level":"green","reasons":[],"model":"recap-o2","published_risk":0.003204466657556872,"triage_risk":0.003204466657556872,"protocol_version":"riverside-1"},"last_answered":"exertion"},"short_next":true,"knows_order":true,"has_measured":true}', NULL, NULL, NULL),
	(5, 11, '[]', 2, 'Paula Paused', 'Paula', '1982-01-01', 'female', NULL, NULL, NULL, NULL, NULL, false, false, false, NULL, NULL, true, NULL, NULL, NULL, NULL, NULL, 'sms', 'en', 'Europe/London', '09:00', '2022-01-05', '2022-02-01', '2022-01-10 10:00:00', '2022-02-02 00:00:00', NULL, 'paused', NULL, 'green', 'green', NULL, '{"agreed":true,"check_in":{"number":1,"source":"questions","started_at":"2022-01-10T10:00:00Z","updated_at":"2022-01-10T10:00:00Z","full":true,"progress":"finished","answers":{"danger":false,"spo2":98,"pulse":70,"breathlessness":"none","fatigue":"none","fever":"none","aches":"none","alertness":"usual"},"assessment":{"level":"green","reasons":[],"model":"recap-o2","published_risk":0.003204466657556872,"triage_risk":0.003204466657556872,"protocol_version":"riverside-1"},"skipped":["exertion"],"last_answered":"exertion"},"short_next":true,"knows_order":true,"has_measured":true}', NULL, NULL, NULL),
	(6, 13, '[]', 2, 'Derek Discharged', 'Derek', '1982-01-01', 'male', NULL, NULL, NULL, NULL, NULL, false, false, false, NULL, NULL, false, NULL, NULL, NULL, NULL, NULL, 'sms', 'en', 'Europe/London', '09:00', '2022-01-05', '2022-02-01', '2022-01-10 10:00:00', '2022-02-02 00:00:00', '2022-01-10 10:00:00', 'discharged', NULL, 'green', 'green', NULL, '{"agreed":true,"check_in":{"number":1,"source":"questions","started_at":"2022-01-10T10:00:00Z","updated_at":"2022-01-10T10:00:00Z","full":true,"progress":"finished","answers":{"danger":false,"breathlessness":"none","fatigue":"none","fever":"none","aches":"none","alertness":"usual"},"assessment":{"level":"green","reasons":[],"model":"recap-gp","published_risk":0.008836400460607715,"triage_risk":0.01536770556527555,"protocol_version":"riverside-1"},"last_answered":"alertness"},"short_next":true}', NULL, NULL, NULL),
	(9, 19, '[]', 1, 'Lionel Lapsed', 'Lionel', '1982-01-01', 'male', NULL, NULL, NULL, NULL, NULL, false, false, false, NULL, NULL, true, NULL, NULL, NULL, NULL, NULL, 'sms', 'en', 'Europe/London', '20:00', '2022-01-05', '2022-02-01', '2022-01-10 19:00:00', '2022-02-02 00:00:00', NULL, 'active', '2022-01-11 20:00:00', NULL, NULL, 'silent', '{"agreed":true,"check_in":{"number":1,"source":"questions","started_at":"2022-01-10T19:00:00Z","updated_at":"2022-01-10T19:00:00Z","full":true,"progress":"abandoned","answers":{"danger":false,"spo2":98,"pulse":70},"assessment":{"level":null,"reasons":[],"model":"recap-o2","published_risk":null,"triage_risk":0.003204466657556872,"protocol_version":"riverside-1"},"last_answered":"oximeter","spo2_missed":true},"lapsed":"breathlessness","knows_order":true,"has_measured":true}', NULL, NULL, NULL),
	(16, 33, '[]', 1, 'Nora Unclear', 'Nora', '1982-01-01', 'female', NULL, NULL, NULL, NULL, NULL, false, false, false, NULL, NULL, true, NULL, NULL, NULL, NULL, NULL, 'sms', 'en', 'Europe/London', '09:00', '2022-01-06', '2022-02-02', '2022-01-11 09:28:00', '2022-02-03 00:00:00', NULL, 'active', '2022-01-12 09:00:00', NULL, NULL, NULL, '{"agreed":true,"check_in":{"number":1,"source":"questions","started_at":"2022-01-11T09:28:00Z","updated_at":"2022-01-11T09:28:00Z","full":true,"answers":{"danger":false},"assessment":{"level":null,"reasons":[],"model":null,"published_risk":null,"triage_risk":null,"protocol_version":"riverside-1"},"last_answered":"danger"},"awaiting":"oximeter","asked_at":"2022-01-11T09:28:00Z","remind_at":"2022-01-11T11:28:00Z","silent_at":"2022-01-11T13:28:00Z","failures":2}', NULL, NULL, NULL),
	(17, 35, '[]', 1, 'Mary Shared', 'Mary', '1982-01-01', 'female', NULL, NULL, NULL, NULL, NULL, false, false, false, NULL, NULL, true, NULL, NULL, NULL, NULL, NULL, 'sms', 'en', 'Europe/London', '09:00', '2022-01-06', '2022-02-02', '2022-01-11 09:28:00', '2022-02-03 00:00:00', NULL, 'active', '2022-01-12 09:00:00', 'green', 'green', NULL, '{"agreed":true,"check_in":{"number":1,"source":"questions","started_at":"2022-01-11T09:28:00Z","updated_at":"2022-01-11T09:28:00Z","full":true,"progress":"finished","answers":{"danger":false,"spo2":98,"pulse":70,"breathlessness":"none","fatigue":"none","fever":"none","aches":"none","alertness":"usual","spo2_after_steps":98},"assessment":{"level":"green","reasons":[],"model":"recap-o2","published_risk":0.003204466657556872,"triage_risk":0.003204466657556872,"protocol_version":"riverside-1"},"last_answered":"exertion"},"short_next":true,"knows_order":true,"has_measured":true}', NULL, NULL, NULL),
	(18, 35, '[]', 1, 'John Shared', 'John', '1977-01-01', 'male', NULL, NULL, NULL, NULL, NULL, false, false, false, NULL, NULL, true, NULL, NULL, NULL, NULL, NULL, 'sms', 'en', 'Europe/London', '09:00', '2022-01-06', '2022-02-02', '2022-01-11 09:28:00', '2022-02-03 00:00:00', NULL, 'active', '2022-01-12 09:00:00', 'green', 'green', NULL, '{"agreed":true,"check_in":{"number":1,"source":"questions","started_at":"2022-01-11T09:28:10Z","updated_at":"2022-01-11T09:28:10Z","full":true,"progress":"finished","answers":{"danger":false,"spo2":98,"pulse":70,"breathlessness":"none","fatigue":"none","fever":"none","aches":"none","alertness":"usual","spo2_after_steps":98},"assessment":{"level":"green","reasons":[],"model":"recap-o2","published_risk":0.003911169526191858,"triage_risk":0.003911169526191858,"protocol_version":"riverside-1"},"last_answered":"exertion"},"short_next":true,"knows_order":true,"has_measured":true}', NULL, NULL, NULL),
	(19, 38, '[]', 1, 'Una Unread', 'Una', '1982-01-01', 'female', NULL, NULL, NULL, NULL, NULL, false, false, false, NULL, NULL, true, NULL, NULL, NULL, NULL, NULL, 'sms', 'en', 'Europe/London', '09:00', '2022-01-06', '2022-02-02', '2022-01-11 09:28:10', '2022-02-03 00:00:00', NULL, 'active', '2022-01-12 09:00:00', 'green', 'green', NULL, '{"agreed":true,"check_in":{"number":1,"source":"questions","started_at":"2022-01-11T09:28:10Z","updated_at":"2022-01-11T09:28:10Z","full":true,"progress":"finished","answers":{"danger":false,"spo2":98,"pulse":70,"breathlessness":"none","fatigue":"none","fever":"none","aches":"none","alertness":"usual","spo2_after_steps":98},"assessment":{"level":"green","reasons":[],"model":"recap-o2","published_risk":0.003204466657556872,"triage_risk":0.003204466657556872,"protocol_version":"riverside-1"},"last_answered":"exertion"},"short_next":true,"knows_order":true,"has_measured":true}', NULL, NULL, NULL),
	(20, 40, '[]', 1, 'Alan Accepted', 'Alan', '1952-01-01', 'male', NULL, NULL, NULL, NULL, NULL, false, false, false, NULL, NULL, true, NULL, NULL, NULL, NULL, NULL, 'sms', 'en', 'Europe/London', '09:00', '2022-01-06', '2022-02-02', '2022-01-11 09:28:10', '2022-02-03 00:00:00', NULL, 'active', '2022-01-12 09:00:00', 'red', 'red', NULL, '{"agreed":true,"check_in":{"number":1,"source":"questions","started_at":"2022-01-11T09:28:10Z","updated_at":"2022-01-11T09:28:10Z","full":true,"progress":"finished","answers":{"danger":false,"spo2":94,"spo2_repeat":94,"pulse":80,"breathlessness":"small_effort","fatigue":"too_tired","trend":"same_or_better","fever":"feverish","temperature":38.4,"aches":"none","alertness":"usual","breathing_rate":16},"assessment":{"level":"red","reasons":[{"code":"spo2:low_twice","level":"red","text":"Oxygen 94%, still low on the repeat"},{"code":"score:red","level":"red","text":"RECAP-O2 risk 25.5%"},{"code":"small_effort","level":"amber","text":"Breathless on small effort"}],"model":"recap-o2","published_risk":0.25540308417252355,"triage_risk":0.25540308417252355,"protocol_version":"riverside-1"},"last_answered":"breathing_rate","raised":["spo2:low_twice","score:red"]},"knows_order":true,"has_measured":true,"heard":["small_effort","score:amber"],"score_red":{"answers":{"danger":false,"spo2":94,"spo2_repeat":94,"pulse":80,"breathlessness":"small_effort","fatigue":"too_tired","trend":"same_or_better","fever":"feverish","temperature":38.4,"aches":"none","alertness":"usual","breathing_rate":16},"codes":["spo2:low_twice","score:red","small_effort"]}}', NULL, NULL, NULL),
	(21, 42, '[]', 1, 'Eric Paged', 'Eric', '1982-01-01', 'male', NULL, NULL, NULL, NULL, NULL, false, false, false, NULL, NULL, true, NULL, NULL, NULL, NULL, NULL, 'sms', 'en', 'Europe/London', '09:00', '2022-01-06', '2022-02-02', '2022-01-11 09:28:10', '2022-02-03 00:00:00', NULL, 'active', '2022-01-12 09:00:00', 'emergency', 'emergency', NULL, '{"agreed":true,"check_in":{"number":1,"source":"questions","started_at":"2022-01-11T09:28:10Z","updated_at":"2022-01-11T09:28:10Z","full":true,"progress":"finished","answers":{"danger":true,"signs":["chest_pain"]},"assessment":{"level":"emergency","reasons":[{"code":"chest_pain","level":"emergency","text":"Chest pain"}],"model":null,"published_risk":null,"triage_risk":null,"protocol_version":"riverside-1"},"last_answered":"danger","raised":["chest_pain"]}}', NULL, NULL, NULL);


INSERT INTO public.phones VALUES
	(1, '+447700900010', NULL, NULL, NULL, false, false, '{}', NULL),
	(2, '+447700900011', NULL, NULL, NULL, false, false, '{}', NULL),
	(11, '+447700900905', NULL, NULL, NULL, false, false, '{}', NULL),
	(13, '+447700900906', NULL, NULL, NULL, false, false, '{}', NULL),
	(15, '+447700900907', NULL, NULL, NULL, false, false, '{}', NULL),
	(17, '+447700900908', NULL, NULL, NULL, false, false, '{}', NULL),
	(19, '+447700900909', NULL, NULL, NULL, false, false, '{"focus":9}', NULL),
	(21, '+447700900910', NULL, NULL, NULL, false, false, '{"focus":10}', '2022-01-12 00:00:00'),
	(3, '+447700900901', NULL, NULL, NULL, false, false, '{"focus":1,"last_checksum":1212055764,"last_heard_at":"2022-01-10T10:00:00Z"}', '2022-01-11 11:00:00'),
	(5, '+447700900902', NULL, NULL, NULL, false, false, '{"focus":2}', '2022-01-11 11:00:00'),
	(7, '+447700900903', NULL, '+447700900903', '2022-01-10 10:00:00', false, false, '{"focus":3}', '2022-01-11 11:00:00'),
	(23, '+447700900911', NULL, NULL, NULL, false, false, '{"focus":11}', '2022-01-11 11:25:00'),
	(9, '+447700900904', NULL, NULL, NULL, true, true, '{"opted_at":"2022-01-11T09:28:00Z"}', NULL),
	(25, '+447700900912', NULL, NULL, NULL, false, false, '{"focus":12}', '2022-01-11 11:28:00'),
	(27, '+447700900913', NULL, NULL, NULL, false, false, '{"focus":13}', '2022-01-11 10:28:00'),
	(29, '+447700900914', NULL, NULL, NULL, false, false, '{"focus":14}', '2022-01-11 09:43:00'),
	(31, '+447700900915', NULL, NULL, NULL, false, false, '{"focus":15,"idle_turns":1,"last_checksum":1079508512,"last_heard_at":"2022-01-11T09:28:00Z"}', '2022-01-11 11:28:00'),
	(33, '+447700900916', NULL, NULL, NULL, false, false, '{"focus":16,"idle_turns":2,"repeats":1,"last_checksum":1343485207,"last_heard_at":"2022-01-11T09:28:00Z"}', '2022-01-11 11:28:00'),
	(35, '+447700900917', NULL, NULL, NULL, false, false, '{"held":["sats 96"],"held_until":"2022-01-11T10:28:10Z","idle_turns":1,"last_checksum":267378313,"last_heard_at":"2022-01-11T09:28:10Z"}', '2022-01-11 10:28:10'),
	(38, '+447700900918', NULL, NULL, NULL, false, false, '{"idle_turns":1,"last_checksum":1149252282,"last_heard_at":"2022-01-11T09:28:10Z"}', NULL),
	(40, '+447700900919', NULL, NULL, NULL, false, false, '{"last_checksum":1212055764,"last_heard_at":"2022-01-11T09:28:10Z"}', NULL),
	(42, '+447700900920', NULL, NULL, NULL, false, false, '{"last_checksum":2813640203,"last_heard_at":"2022-01-11T09:28:10Z"}', NULL);


INSERT INTO public.polls VALUES
	('+447700900000', '2022-01-10 10:00:00', '2022-01-10 09:59:30'),
	('+447700900001', '2022-01-10 10:00:00', '2022-01-10 09:59:30'),
	('whatsapp:+447700900002', '2022-01-10 10:00:00', '2022-01-10 09:59:30');


INSERT INTO public.protocols VALUES
	('recap-2022.1', '{"version":"recap-2022.1","recap_o2":{"intercept":25.0,"age":0.04,"breathlessness":{"none":0.0,"walking":-0.43,"small_effort":0.92,"at_rest":0.92},"amber_from":0.013,"red_from":0.096,"calibration":{"intercept":0.0,"slope":1.0},"spo2":-0.33,"fatigue":{"none":0.0,"too_tired":1.23,"hard_to_wake":1.5}},"recap_gp":{"intercept":-6.32,"age":0.04,"breathlessness":{"none":0.0,"walking":0.22,"small_effort":0.61,"at_rest":1.69},"amber_from":0.027,"red_from":0.098,"calibration":{"intercept":0.0,"slope":1.0},"female":0.56,"hypertension":0.56,"fever":{"none":0.0,"feverish":0.75,"rigors":0.1}},"spo2":{"emergency_at_most":92,"repeat_at_most":94,"emergency_under":88,"emergency_below_usual":5,"repeat_below_usual":3,"red_fall_after_steps":3,"amber_fall_after_steps":2,"steps_from":96,"amber_below_best":3,"best_of_days":3},"pulse":{"red_at_most":40.0,"amber_at_most":null,"amber_from":111.0,"red_from":131.0},"breathing_rate":{"red_at_most":8.0,"amber_at_most":11.0,"amber_from":21.0,"red_from":25.0},"temperature":{"red_at_most":null,"amber_at_most":35.0,"amber_from":39.1,"red_from":null},"paging":{"further_spo2_fall":2,"reviewed_days":7,"reviewed_spo2_fall":1},"minutes":{"repeat":60.0,"which_is_oxygen":15.0,"reminder":120.0,"silence":240.0,"accept":5.0,"stalled":60.0,"help":15.0,"unread":60.0,"worklist":240.0},"waking_hours":{"start":"08:00:00","end":"21:00:00"}}', '2022-01-09 10:00:00'),
	('riverside-1', '{"version":"riverside-1","recap_o2":{"intercept":25.0,"age":0.04,"breathlessness":{"none":0.0,"walking":-0.43,"small_effort":0.92,"at_rest":0.92},"amber_from":0.013,"red_from":0.096,"calibration":{"intercept":0.0,"slope":1.0},"spo2":-0.33,"fatigue":{"none":0.0,"too_tired":1.23,"hard_to_wake":1.5}},"recap_gp":{"intercept":-6.32,"age":0.04,"breathlessness":{"none":0.0,"walking":0.22,"small_effort":0.61,"at_rest":1.69},"amber_from":0.027,"red_from":0.098,"calibration":{"intercept":0.0,"slope":1.0},"female":0.56,"hypertension":0.56,"fever":{"none":0.0,"feverish":0.75,"rigors":0.1}},"spo2":{"emergency_at_most":92,"repeat_at_most":94,"emergency_under":88,"emergency_below_usual":5,"repeat_below_usual":3,"red_fall_after_steps":3,"amber_fall_after_steps":2,"steps_from":96,"amber_below_best":3,"best_of_days":3},"pulse":{"red_at_most":40.0,"amber_at_most":null,"amber_from":101.0,"red_from":131.0},"breathing_rate":{"red_at_most":8.0,"amber_at_most":11.0,"amber_from":21.0,"red_from":25.0},"temperature":{"red_at_most":null,"amber_at_most":35.0,"amber_from":39.1,"red_from":null},"paging":{"further_spo2_fall":2,"reviewed_days":7,"reviewed_spo2_fall":1},"minutes":{"repeat":60.0,"which_is_oxygen":15.0,"reminder":120.0,"silence":240.0,"accept":5.0,"stalled":60.0,"help":15.0,"unread":60.0,"worklist":240.0},"waking_hours":{"start":"08:00:00","end":"21:00:00"}}', '2022-01-10 10:00:00');


INSERT INTO public.senders VALUES
	('whatsapp', '2022-01-11 09:00:00.016667', '2022-01-11 09:00:00.016667'),
	('sms', '2022-01-11 09:28:10.001068', '2022-01-11 09:28:10.004268');


INSERT INTO public.sessions VALUES
	('a2b6fd694025f9c7a22d72653122948c08dda95af0791f7b30d7d5b4e864e22f', 1, '2022-01-10 10:00:00', '2022-01-10 10:00:00');


INSERT INTO public.shifts VALUES
	(1, 2, 1, '2022-01-10 10:00:00', '2022-01-17 10:00:00'),
	(2, 1, 2, '2022-01-10 10:00:00', '2022-01-17 10:00:00');


INSERT INTO public.staff VALUES
	(1, 'Dr Okafor', 'okafor@example.org', 1, 'clinician', '2022-01-10 10:00:00', NULL),
	(2, 'Dr Singh', 'singh@example.org', 2, 'clinician', '2022-01-10 10:00:00', NULL),
	(3, 'Robin Reed', 'reed@example.org', NULL, 'admin', '2022-01-10 10:00:00', NULL);


INSERT INTO public.tokens VALUES
	(1, 'Old system', '6330c60533e663d08ad7b646f6d7c682b0a4481a86d4919e8465caef1ede4ffc', '2022-01-10 10:00:00', '2022-01-10 10:00:00'),
	(2, 'Surgery', '97235cc5c93c57aed5013baed0299de98d32a52e559f0a19d12b50e25e887361', '2022-01-10 10:00:00', NULL);


SELECT pg_catalog.setval('public.alerts_id_seq', 13, true);


SELECT pg_catalog.setval('public.assessments_id_seq', 109, true);


SELECT pg_catalog.setval('public.audit_id_seq', 47, true);


SELECT pg_catalog.setval('public.history_id_seq', 58, true);


SELECT pg_catalog.setval('public.hospital_assessments_id_seq', 1, true);


SELECT pg_catalog.setval('public.inbox_id_seq', 133, true);


SELECT pg_catalog.setval('public.outbox_id_seq', 170, true);


SELECT pg_catalog.setval('public.patients_id_seq', 22, true);


SELECT pg_catalog.setval('public.phones_id_seq', 45, true);


SELECT pg_catalog.setval('public.shifts_id_seq', 2, true);


SELECT pg_catalog.setval('public.staff_id_seq', 3, true);


SELECT pg_catalog.setval('public.tokens_id_seq', 2, true);


ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);


ALTER TABLE ONLY public.alerts
    ADD CONSTRAINT pk_alerts PRIMARY KEY (id);


ALTER TABLE ONLY public.assessments
    ADD CONSTRAINT pk_assessments PRIMARY KEY (id);


ALTER TABLE ONLY public.audit
    ADD CONSTRAINT pk_audit PRIMARY KEY (id);


ALTER TABLE ONLY public.check_ins
    ADD CONSTRAINT pk_check_ins PRIMARY KEY (patient_id, number);


ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT pk_credentials PRIMARY KEY (staff_id);


ALTER TABLE ONLY public.erased_messages
    ADD CONSTRAINT pk_erased_messages PRIMARY KEY (sid);


ALTER TABLE ONLY public.heartbeats
    ADD CONSTRAINT pk_heartbeats PRIMARY KEY (name);


ALTER TABLE ONLY public.history
    ADD CONSTRAINT pk_history PRIMARY KEY (id);


ALTER TABLE ONLY public.hospital_assessments
    ADD CONSTRAINT pk_hospital_assessments PRIMARY KEY (id);


ALTER TABLE ONLY public.inbox
    ADD CONSTRAINT pk_inbox PRIMARY KEY (id);


ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT pk_outbox PRIMARY KEY (id);


ALTER TABLE ONLY public.patients
    ADD CONSTRAINT pk_patients PRIMARY KEY (id);


ALTER TABLE ONLY public.phones
    ADD CONSTRAINT pk_phones PRIMARY KEY (id);


ALTER TABLE ONLY public.polls
    ADD CONSTRAINT pk_polls PRIMARY KEY (address);


ALTER TABLE ONLY public.protocols
    ADD CONSTRAINT pk_protocols PRIMARY KEY (version);


ALTER TABLE ONLY public.senders
    ADD CONSTRAINT pk_senders PRIMARY KEY (lane);


ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT pk_sessions PRIMARY KEY (digest);


ALTER TABLE ONLY public.shifts
    ADD CONSTRAINT pk_shifts PRIMARY KEY (id);


ALTER TABLE ONLY public.staff
    ADD CONSTRAINT pk_staff PRIMARY KEY (id);


ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT pk_tokens PRIMARY KEY (id);


ALTER TABLE ONLY public.alerts
    ADD CONSTRAINT uq_alerts_open_key UNIQUE (open_key);


ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT uq_credentials_link_digest UNIQUE (link_digest);


ALTER TABLE ONLY public.inbox
    ADD CONSTRAINT uq_inbox_sid UNIQUE (sid);


ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT uq_outbox_key UNIQUE (key);


ALTER TABLE ONLY public.phones
    ADD CONSTRAINT uq_phones_number UNIQUE (number);


ALTER TABLE ONLY public.staff
    ADD CONSTRAINT uq_staff_email UNIQUE (email);


ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT uq_tokens_digest UNIQUE (digest);


CREATE INDEX ix_alerts_due_at ON public.alerts USING btree (due_at) WHERE (due_at IS NOT NULL);


CREATE INDEX ix_alerts_notice_at ON public.alerts USING btree (notice_at) WHERE (notice_at IS NOT NULL);


CREATE INDEX ix_alerts_patient_id ON public.alerts USING btree (patient_id);


CREATE INDEX ix_alerts_phone_id ON public.alerts USING btree (phone_id);


CREATE INDEX ix_assessments_patient_id ON public.assessments USING btree (patient_id);


CREATE INDEX ix_audit_actor ON public.audit USING btree (actor);


CREATE INDEX ix_audit_at ON public.audit USING btree (at);


CREATE INDEX ix_audit_patient_id ON public.audit USING btree (patient_id);


CREATE INDEX ix_check_ins_started_at ON public.check_ins USING btree (started_at, patient_id);


CREATE INDEX ix_history_alert_id ON public.history USING btree (alert_id);


CREATE INDEX ix_history_patient_id ON public.history USING btree (patient_id);


CREATE INDEX ix_hospital_assessments_patient_id ON public.hospital_assessments USING btree (patient_id);


CREATE INDEX ix_inbox_phone_id ON public.inbox USING btree (phone_id);


CREATE INDEX ix_outbox_alert_id ON public.outbox USING btree (alert_id) WHERE (alert_id IS NOT NULL);


CREATE INDEX ix_outbox_phone_id ON public.outbox USING btree (phone_id);


CREATE INDEX ix_outbox_prompts ON public.outbox USING btree (created_at) WHERE (kind = 'prompt'::text);


CREATE INDEX ix_outbox_send_at ON public.outbox USING btree (lane, priority, send_at) WHERE (send_at IS NOT NULL);


CREATE INDEX ix_patients_next_prompt_at ON public.patients USING btree (next_prompt_at) WHERE (next_prompt_at IS NOT NULL);


CREATE INDEX ix_patients_nhs_number ON public.patients USING btree (nhs_number) WHERE (nhs_number IS NOT NULL);


CREATE INDEX ix_patients_phone_id ON public.patients USING btree (phone_id);


CREATE INDEX ix_patients_status ON public.patients USING btree (status, ends_at);


CREATE INDEX ix_phones_wake_at ON public.phones USING btree (wake_at) WHERE (wake_at IS NOT NULL);


CREATE INDEX ix_phones_whatsapp_id ON public.phones USING btree (whatsapp_id) WHERE (whatsapp_id IS NOT NULL);


CREATE INDEX ix_shifts_ends_at ON public.shifts USING btree (ends_at);


CREATE INDEX ix_staff_phone_id ON public.staff USING btree (phone_id);


CREATE TRIGGER audit_append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.audit FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_audit_change();


ALTER TABLE ONLY public.alerts
    ADD CONSTRAINT fk_alerts_owner_id FOREIGN KEY (owner_id) REFERENCES public.staff(id);


ALTER TABLE ONLY public.alerts
    ADD CONSTRAINT fk_alerts_paged_id FOREIGN KEY (paged_id) REFERENCES public.staff(id);


ALTER TABLE ONLY public.alerts
    ADD CONSTRAINT fk_alerts_patient_id FOREIGN KEY (patient_id) REFERENCES public.patients(id);


ALTER TABLE ONLY public.alerts
    ADD CONSTRAINT fk_alerts_phone_id FOREIGN KEY (phone_id) REFERENCES public.phones(id);


ALTER TABLE ONLY public.assessments
    ADD CONSTRAINT fk_assessments_patient_id FOREIGN KEY (patient_id) REFERENCES public.patients(id);


ALTER TABLE ONLY public.check_ins
    ADD CONSTRAINT fk_check_ins_patient_id FOREIGN KEY (patient_id) REFERENCES public.patients(id);


ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT fk_credentials_staff_id FOREIGN KEY (staff_id) REFERENCES public.staff(id);


ALTER TABLE ONLY public.history
    ADD CONSTRAINT fk_history_alert_id FOREIGN KEY (alert_id) REFERENCES public.alerts(id);


ALTER TABLE ONLY public.history
    ADD CONSTRAINT fk_history_patient_id FOREIGN KEY (patient_id) REFERENCES public.patients(id);


ALTER TABLE ONLY public.hospital_assessments
    ADD CONSTRAINT fk_hospital_assessments_patient_id FOREIGN KEY (patient_id) REFERENCES public.patients(id);


ALTER TABLE ONLY public.inbox
    ADD CONSTRAINT fk_inbox_phone_id FOREIGN KEY (phone_id) REFERENCES public.phones(id);


ALTER TABLE ONLY public.patients
    ADD CONSTRAINT fk_patients_phone_id FOREIGN KEY (phone_id) REFERENCES public.phones(id);


ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT fk_sessions_staff_id FOREIGN KEY (staff_id) REFERENCES public.staff(id);


ALTER TABLE ONLY public.shifts
    ADD CONSTRAINT fk_shifts_staff_id FOREIGN KEY (staff_id) REFERENCES public.staff(id);


ALTER TABLE ONLY public.staff
    ADD CONSTRAINT fk_staff_phone_id FOREIGN KEY (phone_id) REFERENCES public.phones(id);
