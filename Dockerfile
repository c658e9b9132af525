FROM rust:1.95-trixie AS build
WORKDIR /source
COPY . .
RUN cargo install --locked --profile dist --path . --root /installed && install -d -m 700 /installed/data

# It has the C library and the authorities' certificates, and no shell.
FROM gcr.io/distroless/cc-debian13:nonroot
COPY --from=build /installed/bin/ventanilla /usr/local/bin/ventanilla
COPY --from=build --chown=nonroot:nonroot /installed/data /data
WORKDIR /data
VOLUME /data
# Long exports need a temporary file, and the rest of the container may be read-only.
ENV VENTANILLA_LISTEN=0.0.0.0:8080 TMPDIR=/data
EXPOSE 8080
ENTRYPOINT ["ventanilla"]
CMD ["serve"]
