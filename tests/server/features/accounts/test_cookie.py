import httpx

from tests.support.accounts import member, signed_in


def test_the_cookie_needs_its_header_and_takes_only_tokens_that_last(server):
    ada = member(server)
    url, shared = f"{server.url}/api/keys/0/cookie", signed_in(server, ada.frames[0]["name"], shared=True)

    def put(token, **headers):
        return httpx.put(url, headers={"Duel-Token": token, **headers}, trust_env=False)

    secure = {"Duel-Scheme": "https:"}
    for answer in (put(ada.token), put(shared.token, **secure), put("duel-key-void", **secure)):
        assert "set-cookie" not in answer.headers
    cookie = put(ada.token, **secure).headers["set-cookie"]
    assert ada.token in cookie and "Secure" in cookie and "Path" not in cookie
    held = {"Cookie": f"duel-keys={ada.token}"}
    assert httpx.get(url, headers=held, trust_env=False).status_code == 422
    assert httpx.get(url, headers=held | secure, trust_env=False).json()[0]["token"] == ada.token
