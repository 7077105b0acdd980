use super::*;

/// What an expression gives in the sandbox.
#[track_caller]
fn value(code: &str) -> String {
    let level = format!("return {{ description = tostring((function() {code} end)()) }}");
    start(&level).level().description.english().to_owned()
}

#[test]
fn nothing_reaches_outside() {
    let names = value(
        "local names = {}; for name in pairs(_G) do names[#names + 1] = name end; return table.concat(names, ' ')",
    );
    let expected = "_G _VERSION assert coroutine error getmetatable ipairs math next pairs pcall print rawequal rawget \
                    rawlen rawset require select setmetatable string table tonumber tostring type utf8 xpcall";
    assert_eq!(names, expected);
    assert_eq!(value("return string.dump or ('').dump or getmetatable('')"), "false");
}

#[test]
fn pairs_and_next_go_in_order() {
    for walk in ["pairs(t)", "next, t"] {
        let code = format!(
            "local t, seen = {{ b = 1, [true] = 1, a = 1, [10] = 1, [-1] = 1, [2.5] = 1, B = 1, [false] = 1, gone = 1 }}, ''
             for key in {walk} do seen = seen .. tostring(key) .. ' '; t.gone = nil; t[key] = nil end
             return seen .. tostring(next(t))"
        );
        assert_eq!(value(&code), "-1 2.5 10 B a b false true nil");
    }
    assert_eq!(value("return (next({ a = 1, b = 2, c = 3 }, 'b'))"), "c");
}

#[test]
fn sort_is_stable_on_a_large_list_with_ties() {
    let code = "local list = {}
        for index = 1, 20000 do list[index] = { key = index * 7919 % 5, index = index } end
        table.sort(list, function(a, b) return a.key < b.key end)
        for place = 2, #list do
          local a, b = list[place - 1], list[place]
          assert(a.key < b.key or a.key == b.key and a.index < b.index)
        end
        return #list";
    assert_eq!(value(code), "20000");
}

#[test]
fn text_holds_no_addresses() {
    let code =
        "local t = {}; return ('%s %s %5.1f%% %s %s'):format(t, print, 2, t, -(0/0)) .. ' ' .. tostring({})";
    assert_eq!(value(code), "table: 1 function: 2   2.0% table: 1 nan table: 3");
}

#[test]
fn random_numbers_and_trigonometry_are_pinned() {
    let draws = "return math.random(1000) .. ' ' .. math.random(-5, 5) .. ' ' .. math.random()";
    assert_eq!(value(draws), "84 0 0.432742275698");
    assert_eq!(
        value("return ('%.17g %.17g'):format(math.sin(1e22), math.log(8, 2))"),
        "-0.85220084976718879 3"
    );
    let score = |draw| start(&on_start(&format!("game:set_score({draw}(1, 1e9))"))).state().score;
    assert_eq!(score("math.random"), score("game:random"));
}

#[test]
fn what_cannot_be_made_the_same_is_refused() {
    for (code, words) in [
        ("for _ in pairs { [{}] = 1 } do end", "cannot order keys"),
        ("string.format('%-8p', {})", "`%p` gives an address"),
        ("setmetatable({}, { __mode = 'k' })", "memory is collected"),
        ("setmetatable({}, { __gc = print })", "memory is collected"),
        ("collectgarbage('count')", "no `collectgarbage`"),
    ] {
        let problem = refusal(code);
        assert!(problem.starts_with("lake.lua:1: ") && problem.contains(words), "{problem}");
    }
}

/// Each is run in the sandbox and in plain Lua, which must agree.
#[test]
fn ordinary_lua_works_as_it_does_anywhere() {
    let cases = r##"
        return ("  a b "):match("^%s*(.-)%s*$"), ("a.b"):find(".", 1, true), ("abc"):find("b", -2), ("abc"):find("", 9)
        return ("a=1, b=2"):gsub("(%w+)=(%w+)", "%2=%1"), ("abc"):gsub("%w", { a = 1, b = false }), ("ab"):gsub(".", string.upper, 1)
        local words = {}; for a, b in ("a1 b2"):gmatch("(%a)(%d)") do words[#words + 1] = b .. a end; return table.concat(words, "+")
        return ("%5s|%-3d|%q|%x|%%"):format("a", 1, "b\n", 255), ("ab"):rep(3, ","), ("x"):rep(0), ("x"):rep("2"), string.find(1234, 3)
        local t = { 1, 2, 3 }; table.insert(t, 4); table.insert(t, 1, 0); return table.remove(t, 2), table.remove(t), table.unpack(t)
        return table.remove({}), table.remove({}, 0), table.remove({ 1 }, 2), (pcall(table.remove, { 1 }, 3)), (pcall(table.insert, {}, 3, 1))
        return table.concat(table.move({ 1, 2, 3 }, 1, 3, 2), ""), table.concat(table.move({ 1, 2, 3 }, 2, 3, 1), ""), table.unpack({ 1, 2, 3 }, 2)
        local t = setmetatable({}, { __len = function() return 3 end, __index = function(_, i) return i * 2 end }); return table.concat(t, ",", 2), table.unpack(t)
        local t = { "b", "c", "a" }; table.sort(t); local u = { 1, 3, 2 }; table.sort(u, function(a, b) return a > b end); return t[1], t[3], u[1]
        local t = setmetatable({}, { __tostring = function() return "mine" end, __pairs = function() return ipairs { 5 } end }); for _, v in pairs(t) do return v, tostring(t) end
        return select(2, pcall(error, { code = 3 })).code, select(2, xpcall(error, string.upper, "no", 0)), xpcall(math.max, print, 1, 2)
        local next_value = coroutine.wrap(function(a) return coroutine.yield(a + 1) * 2 end); return next_value(1), next_value(4), (pcall(next_value))
        local co = coroutine.create(function() pcall(coroutine.yield, 1) end); return coroutine.resume(co), coroutine.close(co), coroutine.status(co)
        local closed; do local x <close> = setmetatable({}, { __close = function() closed = true end }) end; return closed, utf8.len("连连看"), 7 // 2, math.atan(0)
    "##;
    let plain = mlua::Lua::new();
    for case in cases.trim().lines() {
        let code = format!(
            "local all = table.pack((function() {case} end)())
             for place = 1, all.n do all[place] = tostring(all[place]) end
             return table.concat(all, ' ')"
        );
        assert_eq!(value(&code), plain.load(&code).eval::<String>().unwrap(), "{case}");
    }
}

#[test]
fn a_caught_error_of_ours_is_a_plain_string() {
    let game = start(&on_start("game:message((select(2, pcall(game.get, game))))"));
    assert!(game.state().hud.message.as_ref().unwrap().0.english().ends_with("`col`, not nil"));
}

#[test]
fn randomseed_changes_nothing() {
    assert_eq!(value("math.randomseed(7) return math.random(1 << 40)"), value("return math.random(1 << 40)"));
}
