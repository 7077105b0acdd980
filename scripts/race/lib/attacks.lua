-- What each attack does to the board that it lands on. None of them leaves a board that cannot be cleared:
-- fog and frost wear off, a mirror keeps every link, and tiles come in pairs.
-- `force` is from 1 to 3, and these are for each step of it.
local FOG_SECONDS, FROST_SECONDS, EXTRA_PAIRS = 2, 1, 1

local attacks = {}
local fog_lifts_at, frost_melts_at = 0, 0

---@param game Game
---@param force integer
function attacks.fog(game, force)
  for _, tile in ipairs(game:tiles()) do
    if game:random(1, 2) == 1 then game:set_cover(tile, "fog") end
  end
  fog_lifts_at = game:time() + FOG_SECONDS * force
end

---@param game Game
function attacks.mirror(game)
  local rows, cols = game:size()
  for row = 1, rows do
    for col = 1, cols // 2 do game:swap(row, col, row, cols + 1 - col) end
  end
  game:sound("shuffle")
end

---@param game Game
---@param force integer
function attacks.tiles(game, force)
  local gaps, tiles = game:empty_cells(), game:tiles()
  for _ = 1, math.min(EXTRA_PAIRS * force, #gaps // 2) do
    local kind = tiles[game:random(1, #tiles)].kind
    game:set(table.remove(gaps, game:random(1, #gaps)), kind)
    game:set(table.remove(gaps, game:random(1, #gaps)), kind)
  end
  game:shake()
  game:sound("place")
end

---@param game Game
---@param force integer
function attacks.freeze(game, force)
  for _, tile in ipairs(game:tiles()) do game:set_lock(tile, "ice") end
  frost_melts_at = game:time() + FROST_SECONDS * force
  game:sound("crack")
end

---@return boolean
local function is_frozen()
  return frost_melts_at > 0
end

---Lifts the fog and melts the frost once their time is up.
---@param game Game
local function wear_off(game)
  if fog_lifts_at > 0 and game:time() >= fog_lifts_at then
    fog_lifts_at = 0
    for _, tile in ipairs(game:tiles()) do game:set_cover(tile, nil) end
  end
  if is_frozen() and game:time() >= frost_melts_at then
    frost_melts_at = 0
    for _, tile in ipairs(game:tiles()) do game:set_lock(tile, nil) end
    game:sound("crack", 5)
  end
end

return { by_id = attacks, is_frozen = is_frozen, wear_off = wear_off }
