CREATE TABLE public.actions (
    series character varying NOT NULL,
    number integer NOT NULL,
    action json NOT NULL,
    "time" bigint NOT NULL
);
CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.cards (
    id character varying NOT NULL,
    match character varying NOT NULL,
    number integer NOT NULL,
    player character varying NOT NULL,
    cost double precision NOT NULL,
    due bigint,
    memory json,
    decision json NOT NULL
);
CREATE TABLE public.games (
    series character varying NOT NULL,
    number integer NOT NULL,
    summary json NOT NULL,
    "time" bigint NOT NULL
);
CREATE TABLE public.local_keys (
    id character varying NOT NULL
);
CREATE TABLE public.matches (
    id character varying NOT NULL,
    owner character varying NOT NULL,
    series character varying,
    opening character varying NOT NULL,
    record text NOT NULL,
    summary json NOT NULL,
    "time" bigint NOT NULL
);
CREATE TABLE public.players (
    id character varying NOT NULL
);
CREATE TABLE public.reviews (
    match character varying NOT NULL,
    number integer NOT NULL,
    digest character varying NOT NULL,
    plies integer NOT NULL,
    summary json,
    review json
);
CREATE TABLE public.seats (
    series character varying NOT NULL,
    colour character varying NOT NULL,
    player character varying NOT NULL,
    seen bigint NOT NULL,
    phrase character varying,
    said bigint
);
CREATE TABLE public.series (
    id character varying NOT NULL,
    owner character varying NOT NULL,
    rules character varying NOT NULL,
    seats json NOT NULL,
    seed character varying NOT NULL,
    to_points integer,
    to_games integer,
    version integer NOT NULL,
    open_game integer,
    cube json,
    start character varying,
    terms json,
    is_public boolean
);
CREATE TABLE public.uptime (
    id integer NOT NULL,
    total bigint NOT NULL,
    "time" bigint NOT NULL
);
ALTER TABLE ONLY public.actions
    ADD CONSTRAINT actions_key PRIMARY KEY (series, number);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.cards
    ADD CONSTRAINT cards_key PRIMARY KEY (id);
ALTER TABLE ONLY public.games
    ADD CONSTRAINT games_key PRIMARY KEY (series, number);
ALTER TABLE ONLY public.local_keys
    ADD CONSTRAINT local_keys_key PRIMARY KEY (id);
ALTER TABLE ONLY public.matches
    ADD CONSTRAINT matches_key PRIMARY KEY (id);
ALTER TABLE ONLY public.players
    ADD CONSTRAINT players_key PRIMARY KEY (id);
ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT reviews_key PRIMARY KEY (match, number);
ALTER TABLE ONLY public.seats
    ADD CONSTRAINT seats_key PRIMARY KEY (series, colour);
ALTER TABLE ONLY public.series
    ADD CONSTRAINT series_key PRIMARY KEY (id);
ALTER TABLE ONLY public.uptime
    ADD CONSTRAINT uptime_key PRIMARY KEY (id);
CREATE INDEX cards_by_match ON public.cards USING btree (match, number);
CREATE INDEX games_by_time ON public.games USING btree ("time");
CREATE INDEX matches_by_opening ON public.matches USING btree (opening);
CREATE INDEX matches_by_series ON public.matches USING btree (series);
CREATE INDEX matches_by_time ON public.matches USING btree ("time");
CREATE INDEX reviews_by_plies ON public.reviews USING btree (plies);
CREATE INDEX seats_by_player ON public.seats USING btree (player);
CREATE INDEX seats_by_seen ON public.seats USING btree (seen);
CREATE INDEX series_by_owner ON public.series USING btree (owner);
ALTER TABLE ONLY public.actions
    ADD CONSTRAINT actions_series_link FOREIGN KEY (series) REFERENCES public.series(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.cards
    ADD CONSTRAINT cards_match_link FOREIGN KEY (match) REFERENCES public.matches(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.games
    ADD CONSTRAINT games_series_link FOREIGN KEY (series) REFERENCES public.series(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.matches
    ADD CONSTRAINT matches_owner_link FOREIGN KEY (owner) REFERENCES public.players(id);
ALTER TABLE ONLY public.matches
    ADD CONSTRAINT matches_series_link FOREIGN KEY (series) REFERENCES public.series(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT reviews_match_link FOREIGN KEY (match) REFERENCES public.matches(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.seats
    ADD CONSTRAINT seats_series_link FOREIGN KEY (series) REFERENCES public.series(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.series
    ADD CONSTRAINT series_owner_link FOREIGN KEY (owner) REFERENCES public.players(id);
