// Lua, so that each step is atomic. Times are milliseconds on Redis's clock, which all share.

const KEEP_LEDGER_MS = 7 * 86_400_000;

const PRELUDE = `
local time = redis.call('TIME')
local now = time[1] * 1000 + time[2] / 1000
local function timeIn(field) return tonumber(redis.call('HGET', KEYS[1], field)) or 0 end
local function setTime(field, ms) redis.call('HSET', KEYS[1], field, string.format('%.3f', ms)) end
local function keepFor(ms)
  if redis.call('PTTL', KEYS[1]) < ms then
    redis.call('PEXPIRE', KEYS[1], string.format('%.0f', math.ceil(ms) + 1))
  end
end
`;

/**
 * Keys: file, lease. Arguments: version, holder, the lease's length, an entry to disregard.
 * Gives the entry, how long it stays fresh, and 1 if the caller now holds the lease.
 */
export const READ_OR_LEASE = `${PRELUDE}
local entry = redis.call('HGET', KEYS[1], 'entry') or ''
if redis.call('HGET', KEYS[1], 'version') ~= ARGV[1] or entry == ARGV[4] then entry = '' end
local freshFor = math.floor(timeIn('freshUntil') - now)
if entry ~= '' and freshFor > 0 then return {entry, freshFor, 0} end
if redis.call('SET', KEYS[2], ARGV[2], 'NX', 'PX', ARGV[3]) then return {entry, 0, 1} end
return {'', 0, 0}`;

/** Key: lease. Arguments: holder, the lease's new length, where 0 releases it. */
export const SET_LEASE = `
if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('PEXPIRE', KEYS[1], ARGV[2]) end`;

/** Key: file. Arguments: version, entry, how long it is fresh, how much longer it is kept. */
export const WRITE_ENTRY = `${PRELUDE}
redis.call('DEL', KEYS[1])
redis.call('HSET', KEYS[1], 'version', ARGV[1], 'entry', ARGV[2])
setTime('freshUntil', now + ARGV[3])
keepFor(ARGV[3] + ARGV[4])`;

/**
 * Key: pace. Arguments: holder, delay, how long a turn may last, the longest Retry-After. Gives 0
 * for a turn, else the wait. While another holds a turn, the next is at least a whole delay away.
 */
export const TAKE_TURN = `${PRELUDE}
local delay = tonumber(ARGV[2])
-- Version 0.1.0 stores a Retry-After of up to a year.
local longest = math.max(delay, tonumber(ARGV[4]))
if timeIn('next') > now + longest then setTime('next', now + longest) end
local wait = math.max(timeIn('next') - now, math.min(delay, timeIn('lapse') - now))
if wait > 0 then return math.ceil(wait) end
if delay > 0 then
  redis.call('HSET', KEYS[1], 'holder', ARGV[1])
  setTime('lapse', now + ARGV[3] + delay)
  keepFor(ARGV[3] + delay)
end
return 0`;

/** Key: pace. Arguments: the holder whose turn ends, if any; the least time until the next. */
export const HOLD_OFF = `${PRELUDE}
if redis.call('HGET', KEYS[1], 'holder') == ARGV[1] then
  redis.call('HDEL', KEYS[1], 'holder', 'lapse')
end
local wait = math.max(timeIn('next') - now, tonumber(ARGV[2]))
setTime('next', now + wait)
keepFor(wait)`;

/**
 * Key: ledger. Arguments: the epoch that the caller last saw, if any; an origin; how long to hold it
 * back; how long it must wait after a loss. Gives the epoch and the origin's wait.
 *
 * The ledger is a sorted set of origins by their next turn. Three more members have negative scores,
 * which pruning leaves alone: `epoch`, when this ledger began; `lost`, 1 if it began with a loss; and
 * `server`, from the run_id, since a restart or a failover can bring back an older ledger. INFO may
 * be forbidden, and then only a process that saw the earlier epoch can tell a loss.
 */
export const LEDGER = `${PRELUDE}
local function score(member) return tonumber(redis.call('ZSCORE', KEYS[1], member)) or 0 end
local function setScore(member, value)
  redis.call('ZADD', KEYS[1], string.format('%.0f', value), member)
end
local function info(section, pattern)
  local text = redis.pcall('INFO', section)
  return type(text) == 'string' and string.match(text, pattern) or '0'
end
local server = tonumber(info('server', 'run_id:(%x%x%x%x%x%x%x)'), 16) + 1
local epoch = -score('epoch')
if epoch == 0 or -score('server') ~= server then
  if epoch > 0 or info('stats', 'evicted_keys:(%d+)') ~= '0' then setScore('lost', -1) end
  epoch = time[1] * 1000000 + time[2]
  setScore('epoch', -epoch)
  setScore('server', -server)
end
if ARGV[1] ~= '' and tonumber(ARGV[1]) ~= epoch then setScore('lost', -1) end
local hold = tonumber(ARGV[3])
if hold > 0 and now + hold > score(ARGV[2]) then setScore(ARGV[2], math.floor(now + hold)) end
redis.call('ZREMRANGEBYSCORE', KEYS[1], 0, string.format('%.0f', math.floor(now)))
keepFor(hold + ${KEEP_LEDGER_MS})
local turn = score(ARGV[2])
if score('lost') < 0 then turn = math.max(turn, epoch / 1000 + ARGV[4]) end
return {string.format('%.0f', epoch), math.max(0, math.ceil(turn - now))}`;
