-- Where to write about a ticket or an appointment. The row goes when that ends.
CREATE TABLE phones (
    id BIGINT NOT NULL PRIMARY KEY,
    -- Null for someone who wrote with no ticket, until they are answered.
    place BIGINT REFERENCES places ON DELETE CASCADE,
    subject TEXT NOT NULL,
    item BIGINT NOT NULL,
    channel TEXT NOT NULL,
    number TEXT,
    user_id TEXT,
    -- The document of an appointment.
    person TEXT,
    lang TEXT NOT NULL,
    is_trusted BIGINT NOT NULL,
    heard_at BIGINT NOT NULL,
    acted_at BIGINT NOT NULL,
    needed_until BIGINT NOT NULL,
    told TEXT NOT NULL,
    UNIQUE (place, subject, item)
) STRICT;
CREATE INDEX phones_by_number ON phones (number);
CREATE INDEX phones_by_user ON phones (user_id);

-- How many messages had each outcome on a day. The place is 0 if they were about none.
CREATE TABLE message_counts (
    day TEXT NOT NULL,
    place BIGINT NOT NULL,
    channel TEXT NOT NULL,
    outcome TEXT NOT NULL,
    count BIGINT NOT NULL,
    PRIMARY KEY (day, place, channel, outcome)
) STRICT;
