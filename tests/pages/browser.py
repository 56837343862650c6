"""Headless Chromium, driven with the DevTools protocol over a pair of pipes."""

import base64
import json
import os
import select
import shutil
import subprocess
import tempfile

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update",
         "--hide-scrollbars", "--remote-debugging-pipe"]


class Browser:
    """One tab. `events` holds what the browser has reported since the last `open`."""

    def __init__(self):
        program = os.environ.get("CHROMIUM") or shutil.which("chromium")
        if not program:
            raise RuntimeError("chromium is not on PATH; install it, or set CHROMIUM")
        self.profile = tempfile.mkdtemp()
        flags = FLAGS + [f"--user-data-dir={self.profile}"]
        if os.geteuid() == 0:
            flags.append("--no-sandbox")
        # Chromium reads descriptor 3 and writes descriptor 4.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null', "sh", program, *flags],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, bufsize=0)
        self.unread, self.sent, self.events, self.session = b"", 0, [], {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Network", "Log"):
            self.call(f"{domain}.enable")

    def close(self):
        self.process.terminate()
        self.process.communicate()
        shutil.rmtree(self.profile, ignore_errors=True)

    def receive(self):
        while b"\0" not in self.unread:
            ready = select.select([self.process.stdout], [], [], 180)[0]
            data = self.process.stdout.read(1 << 20) if ready else b""
            if not data:
                raise RuntimeError("Chromium does not answer")
            self.unread += data
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        if "method" in message:
            self.events.append(message)
        return message

    def call(self, method, **params):
        self.sent += 1
        request = {"id": self.sent, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        while (message := self.receive()).get("id") != self.sent:
            pass
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        return message["result"]

    def reported(self, *methods):
        return [event["params"] for event in self.events if event["method"] in methods]

    def open(self, path, width=1000, scheme="light"):
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=800,
                  deviceScaleFactor=1, mobile=False)
        self.call("Emulation.setEmulatedMedia",
                  features=[{"name": "prefers-color-scheme", "value": scheme}])
        self.call("Emulation.setFocusEmulationEnabled", enabled=True)
        self.events = []
        self.call("Page.navigate", url=path.as_uri())
        while not self.reported("Page.loadEventFired"):
            self.receive()
        self.settle()

    def each(self, selector, expression="e.textContent"):
        """The value of a script expression for each visible match `e`, number `i`."""
        answer = self.call("Runtime.evaluate", returnByValue=True, expression=f"""
            [...document.querySelectorAll({json.dumps(selector)})]
                .filter(e => e.checkVisibility()).map((e, i) => {expression})""")
        if "exceptionDetails" in answer:
            raise RuntimeError(answer["exceptionDetails"])
        return answer["result"]["value"]

    def click(self, selector, text):
        """Clicks with the mouse on the first visible match whose text starts with `text`."""
        index = [found.startswith(text) for found in self.each(selector)].index(True)
        self.each(selector, f"e.textContent === {json.dumps(self.each(selector)[index])} "
                            "&& e.scrollIntoView({block: 'center'})")
        box = self.each(selector, "e.getBoundingClientRect().toJSON()")[index]
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1,
                      x=box["x"] + box["width"] / 2, y=box["y"] + box["height"] / 2)

    def tap(self, selector, index=0):
        """Touches the middle of a visible match with a finger."""
        self.each(selector, f"i === {index} && e.scrollIntoView({{block: 'center'}})")
        box = self.each(selector, "e.getBoundingClientRect().toJSON()")[index]
        finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        self.call("Input.dispatchTouchEvent", type="touchStart", touchPoints=[finger])
        self.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        self.settle()

    def settle(self):
        """Waits until the page has met what has happened so far."""
        self.call("Runtime.evaluate", awaitPromise=True, expression=(
            "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"))

    def press(self, key):
        code = {"Tab": 9, "Escape": 27, "End": 35, "ArrowLeft": 37, "ArrowRight": 39,
                "ArrowDown": 40}[key]
        for kind in ("rawKeyDown", "keyUp"):
            self.call("Input.dispatchKeyEvent", type=kind, key=key, windowsVirtualKeyCode=code)

    def pdf(self):
        """The page on A4, printed with the browser's defaults, which leave backgrounds out."""
        printed = self.call("Page.printToPDF", paperWidth=8.27, paperHeight=11.69)
        return base64.b64decode(printed["data"])

    def screenshot(self, height=None):
        """The page, or its top, as a PNG."""
        size = self.call("Page.getLayoutMetrics")["cssContentSize"]
        clip = {**size, "height": height or size["height"], "scale": 1}
        shot = self.call("Page.captureScreenshot", clip=clip, captureBeyondViewport=True)
        return base64.b64decode(shot["data"])
