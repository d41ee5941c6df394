#include "host/sign_in_http.h"

#define PAGE_POLICY                                                                                \
    "default-src 'none'; style-src 'self'; img-src 'self'; base-uri 'none'; form-action 'self'; "  \
    "frame-ancestors 'none'"

static bool takes_method(const SignInRoute *route, Str method) {
    for (Str rest = str_from(route->methods); rest.len;) {
        if (str_equal(str_trim(str_cut(&rest, ',')), method)) return true;
    }
    return false;
}

static HttpReply page_rules(Arena *arena, const SignInRoute *route, HttpRequest request) {
    if (!takes_method(route, request.method)) {
        return (HttpReply){.status = 405,
                           .headers = JSON_OBJECT_OF(arena, {"Allow", json_word(route->methods)})};
    }
    if (str_is(request.method, "POST") && !str_equal(request.origin, request.self))
        return http_error(arena, 403, STR("This form must be sent from this server's own page."));
    // With no-referrer, a browser would send its own forms with the Origin "null".
    return (HttpReply){
        .counted = true,
        .headers = JSON_OBJECT_OF(arena, {"Content-Security-Policy", json_word(PAGE_POLICY)},
                                  {"X-Frame-Options", json_word("DENY")},
                                  {"X-Content-Type-Options", json_word("nosniff")},
                                  {"X-Robots-Tag", json_word("noindex")},
                                  {"Referrer-Policy", json_word("same-origin")},
                                  {"Cache-Control", json_word("no-store")})};
}

HttpReply sign_in_http(Arena *arena, const SignInPolicy *policy, const SignInRoute *route,
                       HttpRequest request) {
    if (policy->mode == SIGN_IN_OFF || (route->only && route->only != policy->mode))
        return http_error(arena, 404, STR("Not found"));
    // A page tells a person of the problem itself.
    if (policy->problem.len && !route->methods)
        return http_error(arena, 503, policy_problem(arena, policy));
    if (!http_is_secure(request.self))
        return http_error(arena, 400, STR("Signing in needs https, or localhost."));
    if (route->methods) return page_rules(arena, route, request);
    return (HttpReply){.counted = true, .headers = json_of(JSON_OBJECT)};
}
