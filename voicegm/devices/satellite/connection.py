"""One connection to a satellite, through ESPHome's own client library."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Callable

from aioesphomeapi import core as errors
from aioesphomeapi import model as api
from aioesphomeapi.client import APIClient
from aioesphomeapi.model import VoiceAssistantEventType as Step

from voicegm.core.errors import UserError
from voicegm.devices.recording import Samples
from voicegm.devices.satellite.address import Address
from voicegm.devices.satellite.files import FileServer, Format

CONNECT_SECONDS = 8.0
REPLY_SECONDS = 2.0
OPEN_SECONDS = 6.0
"""How long the microphone may take to open. The device first fetches and plays a moment of silence."""
PING_SECONDS = 3.0

# The library's own messages could repeat a malformed key.
logging.getLogger("aioesphomeapi").setLevel(logging.CRITICAL + 1)


class Connection:
    """The device sends sound only during a conversation, so a whole game is one conversation."""

    def __init__(self, address: Address, on_wake: Callable[[], None], on_idle: Callable[[], None]) -> None:
        self.wake_word = ""
        self.streaming = False
        self._name = f"The satellite at {address}"
        self._address = address
        self._on_wake = on_wake
        self._on_idle = on_idle
        self._received = bytearray()
        self._lost = self._opening = False
        self._client = APIClient(
            address.host,
            address.port,
            noise_psk=address.key,
            client_info="voicegm",
            keepalive=PING_SECONDS,
            provide_time=False,
        )

    @contextlib.asynccontextmanager
    async def opened(self) -> AsyncIterator["Connection"]:
        """Every failure, also one in the body, is raised as a UserError that says what to do."""
        try:
            async with contextlib.AsyncExitStack() as stack:
                stack.push_async_callback(self._client.disconnect, force=True)
                async with asyncio.timeout(CONNECT_SECONDS):
                    await self._client.connect(self._disconnected, login=True, log_errors=False)
                    self._player = await self._media_player()
                formats = sorted(self._player.supported_formats, key=lambda each: not each.purpose)
                wanted = [Format(each.format, each.sample_rate, each.num_channels) for each in formats]
                self.files = FileServer(self._client.connected_address or self._address.host, wanted)
                await stack.enter_async_context(self.files.serving())
                stack.callback(self._let_go)
                await self._subscribe()
                yield self
        except (errors.APIConnectionError, OSError) as error:
            raise UserError(f"{self._name} {self._explain(error)}") from None

    def take_sound(self) -> bytes:
        """The 16-bit samples at 16 kHz that have come since the last call."""
        if self._lost:
            raise ConnectionResetError
        whole = len(self._received) // 2 * 2
        sound, self._received = bytes(self._received[:whole]), self._received[whole:]
        return sound

    async def open_microphone(self) -> None:
        """An announcement that starts a conversation opens it with no wake word."""
        self.streaming, self._opening = False, True
        self._received.clear()
        announcing = asyncio.create_task(self._announce(self.files.offer_silence()))
        try:
            async with asyncio.timeout(OPEN_SECONDS):
                while not self._lost and not (self.streaming and self._received):
                    await asyncio.sleep(0.02)
        except TimeoutError:
            raise UserError(f"{self._name} {self._why_closed()}") from None
        finally:
            self._opening = False
            announcing.cancel()

    def close_microphone(self) -> None:
        self.streaming = False
        self._client.send_voice_assistant_event(Step.VOICE_ASSISTANT_RUN_END, {})

    def play(self, sound: Samples, rate: int) -> None:
        """Through the media player, because a second announcement would close the microphone."""
        self._play(self.files.offer(sound, rate))

    def _play(self, url: str) -> None:
        self._client.media_player_command(
            self._player.key, media_url=url, announcement=True, device_id=self._player.device_id
        )

    def stop(self, *, replaced: bool) -> None:
        self._client.media_player_command(
            self._player.key,
            command=api.MediaPlayerCommand.STOP,
            announcement=True,
            device_id=self._player.device_id,
        )
        if not replaced:  # On Linux satellites that command stops only music, but a new file stops any sound.
            self._play(self.files.offer_silence())

    async def _media_player(self) -> api.MediaPlayerInfo:
        entities, _ = await self._client.list_entities_services()
        players = [each for each in entities if isinstance(each, api.MediaPlayerInfo)]
        if not players:
            raise UserError(f"{self._name} has no media player, so I cannot speak through it.")
        # Of several, the one that takes announcements is the voice assistant's.
        return max(players, key=lambda player: any(each.purpose for each in player.supported_formats))

    async def _subscribe(self) -> None:
        self._client.subscribe_states(self._state_changed)
        self._client.subscribe_voice_assistant(
            handle_start=self._started, handle_stop=self._stopped, handle_audio=self._heard
        )
        with contextlib.suppress(errors.TimeoutAPIError):
            words = await self._client.get_voice_assistant_configuration(REPLY_SECONDS)
            active = (w.wake_word for w in words.available_wake_words if w.id in words.active_wake_words)
            self.wake_word = next(active, "")

    async def _announce(self, url: str) -> None:
        with contextlib.suppress(
            errors.APIConnectionError
        ):  # Only the arrival of sound shows that it worked.
            await self._client.send_voice_assistant_announcement_await_response(
                url, OPEN_SECONDS, start_conversation=True
            )

    async def _started(
        self, conversation: str, flags: int, settings: api.VoiceAssistantAudioSettings, wake_word: str | None
    ) -> int:
        self.streaming = True
        asyncio.get_running_loop().call_later(0.01, self._show_listening)  # This must follow our reply.
        if not self._opening:
            self._on_wake()
        return 0  # No port is needed, as the sound comes over this connection.

    def _show_listening(self) -> None:
        with contextlib.suppress(errors.APIConnectionError):
            for step in (Step.VOICE_ASSISTANT_RUN_START, Step.VOICE_ASSISTANT_STT_START):
                self._client.send_voice_assistant_event(step, {})

    async def _stopped(self, aborted: bool) -> None:
        self.streaming = False

    async def _heard(self, sound: bytes, unprocessed: bytes | None = None) -> None:
        if self.streaming:
            self._received += sound

    def _state_changed(self, state: api.EntityState) -> None:
        if (
            isinstance(state, api.MediaPlayerEntityState)
            and state.key == self._player.key
            and state.state == api.MediaPlayerState.IDLE
        ):
            self._on_idle()

    async def _disconnected(self, expected: bool) -> None:
        self._lost = True

    def _let_go(self) -> None:
        with contextlib.suppress(errors.APIConnectionError):
            self.stop(replaced=True)
            if self.streaming:
                self.close_microphone()

    def _why_closed(self) -> str:
        # A device gives no error to a second voice assistant. It only tells it of no wake words.
        if not self.wake_word and not self.files.fetched:
            return "will not listen to me. Home Assistant probably still holds it: disable the device there."
        if not self.files.fetched:
            return "cannot fetch my voice. Let it through this computer's firewall, on the same network."
        return "sends no sound. Check that it is not muted, and that Home Assistant has it disabled."

    def _explain(self, error: Exception) -> str:
        match error:
            case errors.RequiresEncryptionAPIError():
                return "needs its encryption key. Put it in the settings as satellite_key."
            case errors.InvalidEncryptionKeyAPIError():
                return "refused the encryption key. Check satellite_key in the settings."
            case errors.EncryptionPlaintextAPIError():
                return "uses no encryption key. Take satellite_key out of the settings."
            case errors.InvalidAuthAPIError():
                return "wants a password. Update its firmware, and give it an encryption key instead."
        return "cannot be reached. Check that it is on, and on this network."
