-- Sends the paths in turn until the time is up, then waits for the answers that are due, so that every
-- request sent is accounted for. wrk.py explains the arguments.
local ffi = require("ffi")
ffi.cdef([[
  typedef struct { long seconds, nanoseconds; } timespec;
  int clock_gettime(int, timespec *), getpid(void), kill(int, int);
]])
local CLOCK_MONOTONIC, SIGINT = 1, 2
local clock = ffi.new("timespec")

local function now()
  ffi.C.clock_gettime(CLOCK_MONOTONIC, clock)
  return tonumber(clock.seconds) + tonumber(clock.nanoseconds) / 1e9
end

local paths, formatted = {}, {}
local seconds, expected_status, expected_text, body, rate, numbered, many_paths, worker, before_path, after_path
local scheduled = 0
local validated, answered = false, 0
-- Global, so that done() can read them from the thread.
sent, wrong, first_wrong, started, finished = 0, 0, "", 0, 0

function setup(thread)
  worker = thread
end

function init(args)
  for path in io.lines(args[1]) do
    paths[#paths + 1] = path
  end
  seconds, expected_status, expected_text = tonumber(args[2]), tonumber(args[3]), args[4]
  if args[5] ~= "" then
    wrk.method, body = "POST", args[5]
  end
  many_paths = #paths > 10000 -- Too many to keep a request for each.
  rate = tonumber(args[6])
  local example = wrk.format(nil, paths[1], nil, body)
  numbered = example:find("{n}", 1, true) or example:find("{address}", 1, true)
  before_path, after_path = wrk.format(nil, "{path}", nil, body):match("^(.-){path}(.*)$")
  if not rate then
    delay = nil
  end
  checked = expected_status ~= nil
  if not checked then
    response = nil
  end
end

local function build(path)
  if numbered then
    local number = string.format("%d-%d", started * 1000, sent)
    if body then
      return wrk.format(nil, path, nil, (body:gsub("{n}", number)))
    end
    local address = string.format("%d.%d.%d.%d", math.random(11, 99), math.random(255), math.random(255), sent % 255)
    return ((before_path .. path .. after_path):gsub("{(%a+)}", { n = number, address = address, sent = sent }))
  end
  if many_paths then
    return before_path .. path .. after_path
  end
  formatted[path] = formatted[path] or before_path .. path .. after_path
  return formatted[path]
end

-- The milliseconds until the next request is due.
function delay()
  scheduled = scheduled + 1
  return sent == 0 and 0 or math.max(0, math.floor((started + scheduled / rate - now()) * 1000))
end

function request()
  if not validated then -- wrk only parses the first request, and does not send it.
    validated = true
    return build(paths[1])
  end
  local time = now()
  if sent == 0 then
    started = time
  end
  if time - started >= seconds then
    finished = time
    if answered == sent then -- Ends wrk's sleep.
      ffi.C.kill(ffi.C.getpid(), SIGINT)
    end
    return ""
  end
  sent = sent + 1
  return build(paths[(sent - 1) % #paths + 1])
end

function response(status, _, text)
  answered = answered + 1
  if status ~= expected_status or not text:find(expected_text, 1, true) then
    wrong = wrong + 1
    if wrong == 1 then
      first_wrong = status .. " " .. text:sub(1, 300):gsub("%s+", " ")
    end
  end
end

function done(summary, latency)
  local errors = summary.errors
  print(string.format(
    "result %d %d %d %d %f %f %d %d %s",
    worker:get("sent"), summary.requests, worker:get("checked") and worker:get("wrong") or errors.status,
    errors.connect + errors.read + errors.write + errors.timeout,
    worker:get("started"), worker:get("finished"),
    latency:percentile(50), latency:percentile(99), worker:get("first_wrong")
  ))
end
