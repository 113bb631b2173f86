"""What docker-compose.yml would start, without containers, behind a real nginx."""

import json
import os
import re
import socket
import ssl
import subprocess
from contextlib import ExitStack, closing
from http.client import HTTPSConnection
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pytest

from huwic_site.servers.programs import installed
from tests.fixtures.installations import is_healthy
from tests.fixtures.processes import wait_until
from tests.huwic_site.crawl import crawl
from tests.huwic_site.walk import Walk

ROOT = Path(__file__).parents[2]

NGINX = """
user {user}; daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; scgi_temp_path .;
    uwsgi_temp_path .;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate site.pem; ssl_certificate_key site.key;
        {location}
    }}
}}
"""


@pytest.fixture(scope="module")
def tools():
    return installed("test-tools", ["nginx", "docker-compose", "openssl"])


def compose_config(tools, **environment):
    command = [tools / "docker-compose", "--env-file", os.devnull, "config", "--format", "json"]
    return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def test_compose_has_no_default_secret_and_publishes_only_the_web_port(tools):
    assert "POSTGRES_PASSWORD" in compose_config(tools).stderr
    services = json.loads(compose_config(tools, POSTGRES_PASSWORD="x").stdout)["services"]
    assert [name for name, service in services.items() if "ports" in service] == ["web"]
    assert all("healthcheck" in service for service in services.values())
    assert all("user" in service or "build" in service for service in services.values())
    assert "\nUSER huwic\n" in (ROOT / "Dockerfile").read_text()


def test_compose_passes_settings_on(tools):
    config = compose_config(tools, POSTGRES_PASSWORD="x", HUWIC_TIME_ZONE="Europe/Paris")
    environment = json.loads(config.stdout)["services"]["web"]["environment"]
    assert environment["HUWIC_TIME_ZONE"] == "Europe/Paris"
    assert environment.get("HUWIC_MAX_UPLOAD_GB") is None


@pytest.fixture
def proxy(tools, tmp_path):
    """nginx with TLS and the `location` block of the docs. Gives its address and the inner port."""
    port, inner_port, folder = free_port(), free_port(), tmp_path / "nginx"
    folder.mkdir()
    location = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/deployment.md").read_text(), re.S)[1]
    location = location.replace(":8000", f":{inner_port}")
    (folder / "nginx.conf").write_text(
        NGINX.format(user=f"{folder.owner()} {folder.group()}", port=port, location=location)
    )
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout site.key -out site.pem"
    subprocess.run(
        [tools / "openssl", *request.split()], cwd=folder, check=True, capture_output=True
    )
    nginx = [tools.parent / "sbin/nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(nginx) as process, ExitStack() as stack:
        stack.callback(process.terminate)
        yield f"https://127.0.0.1:{port}/wic", inner_port


def test_the_proxy_of_the_docs_tells_visitors_apart(proxy, installation, external_servers):
    address, port = proxy
    installation.environment.update(external_servers, HUWIC_PUBLIC_URL=address)
    password = installation.serve("web", "--port", port).passwords["admin"]
    own_certificate = ssl.create_default_context()
    own_certificate.check_hostname, own_certificate.verify_mode = False, ssl.CERT_NONE

    def sign_in(source, password, claimed):
        token = "x" * 32
        form = urlencode({"username": "admin", "password": password, "csrfmiddlewaretoken": token})
        headers = {
            "Content-Type": "application/x-www-form-urlencoded",
            "Cookie": f"huwic_csrf={token}",
            "Referer": address,
            "X-Forwarded-For": claimed,
        }
        options = {"source_address": (source, 0), "context": own_certificate}
        with closing(HTTPSConnection(urlsplit(address).netloc, **options)) as connection:
            connection.request("POST", "/wic/sign-in/", form, headers)
            return connection.getresponse().status

    statuses = [sign_in("127.0.0.2", "a guess", f"192.0.2.{number}") for number in range(10)]
    assert statuses == [200] * 9 + [429]
    assert sign_in("127.0.0.3", password, "127.0.0.2") == 302


def test_the_main_job_behind_tls_under_a_sub_path(
    tools, proxy, installation, external_servers, open_page
):
    address, port = proxy
    config = compose_config(tools, POSTGRES_PASSWORD="x", HUWIC_PUBLIC_URL=address)
    services = json.loads(config.stdout)["services"]
    # Only what names a container, or a folder inside one, is replaced.
    passed = {
        name: value for name, value in services["web"]["environment"].items() if value is not None
    }
    installation.environment.update(passed, **external_servers)
    installation.environment["HUWIC_IMPORT_FOLDER"] = str(installation.home / "import")
    for name in ("worker-long", "worker-short"):
        installation.start(*services[name]["command"][1:])
    web = installation.serve(*services["web"]["command"][1:], "--host", "127.0.0.1", "--port", port)
    wait_until(lambda: is_healthy(f"http://127.0.0.1:{port}"))
    installation.run(*services["worker-long"]["healthcheck"]["test"][2:])
    assert (web.address, installation.server_pid("postgresql")) == (address, None)

    walk = Walk(open_page, address, ignore_https_errors=True)
    walk.whole(web.passwords["admin"])
    before = walk.admin.url
    walk.admin.get_by_role("button", name="Magyar").click()
    walk.admin.get_by_role("button", name="English").click()
    walk.admin.get_by_role("button", name="Magyar").wait_for()
    assert walk.admin.url == before

    admin, requested = walk.admin, set()
    admin.on("request", lambda request: requested.add(request.url))
    pages = crawl(admin, address)
    assert len(pages) > 30
    for url in pages.values():
        admin.goto(url)
    admin.goto("api/v1/docs/")
    admin.get_by_text("List the people").click()
    admin.get_by_role("button", name="Try it out").click()
    with admin.expect_response(f"{address}/api/v1/users/") as tried:
        admin.get_by_role("button", name="Execute").click()
    assert tried.value.ok
    assert all(url.startswith(f"{address}/") for url in requested)
    assert all(cookie["secure"] and cookie["path"] == "/wic" for cookie in admin.context.cookies())
    assert admin.request.get("api/v1/users/?page_size=2").json()["next"].startswith(address)
    installation.manage("check", "--deploy", "--fail-level=WARNING")

    installation.stop()
    del installation.environment["HUWIC_PUBLIC_URL"]
    moved = installation.up().address
    page = Walk(open_page, moved).sign_in("admin", web.passwords["admin"])
    page.goto("jobs/")
    page.locator("tbody a").first.click()
    page.get_by_role("link", name="Open the result").click()
    link = page.get_by_role("link", name="Download JSON Lines").get_attribute("href")
    assert page.request.get(link).body().startswith(b"PK")
