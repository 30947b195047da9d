"""The players' page: its HTML, its server and its QR code. Each loads only when it is used."""
