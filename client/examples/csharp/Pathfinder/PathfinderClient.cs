#nullable enable

using System;
using System.Globalization;
using System.IO;
using System.Net.Http;
using System.Net.Http.Headers;
using System.Runtime.Serialization;
using System.Runtime.Serialization.Json;
using System.Threading;
using System.Threading.Tasks;

namespace Pathfinder.Http
{
    /// <summary>A call that failed.</summary>
    public sealed class PathfinderException : Exception
    {
        public PathfinderException(string code, string message, Exception? cause = null)
            : base(message, cause) => Code = code;

        /// <summary>Such as "not_found", "aborted", or "unavailable", which is worth a retry.</summary>
        public string Code { get; }
    }

    /// <summary>Calls <c>pathfinder web</c>. Thread-safe: make one and share it.</summary>
    public sealed class PathfinderClient : IDisposable
    {
        private readonly HttpClient http;

        public PathfinderClient(string url, string? token = null, int timeoutMs = 30_000)
        {
            http = new HttpClient
            {
                BaseAddress = new Uri(url.TrimEnd('/') + "/"),
                Timeout = TimeSpan.FromMilliseconds(timeoutMs + 1000), // The gateway's comes first.
            };
            HttpRequestHeaders headers = http.DefaultRequestHeaders;
            headers.Add("Connect-Timeout-Ms", timeoutMs.ToString(CultureInfo.InvariantCulture));
            if (!string.IsNullOrEmpty(token)) headers.Authorization = new("Bearer", token);
        }

        public Task<MapResponse> UploadMap(UploadMapRequest request, CancellationToken stop = default) =>
            Call<MapResponse>("MapService/UploadMap", request, stop);

        public Task<MapResponse> EditMap(EditMapRequest request, CancellationToken stop = default) =>
            Call<MapResponse>("MapService/EditMap", request, stop);

        public Task<FindPathResponse> FindPath(FindPathRequest request, CancellationToken stop = default) =>
            Call<FindPathResponse>("PathService/FindPath", request, stop);

        public Task<FindPathsResponse> FindPaths(FindPathsRequest request, CancellationToken stop = default) =>
            Call<FindPathsResponse>("PathService/FindPaths", request, stop);

        public Task<CostMatrix> GetCostMatrix(CostMatrixRequest request, CancellationToken stop = default) =>
            Call<CostMatrix>("PathService/GetCostMatrix", request, stop);

        /// <summary>Any RPC, given classes for its messages. Cancelling it stops the search.</summary>
        public async Task<TResponse> Call<TResponse>(string rpc, object request, CancellationToken stop = default)
        {
            using var json = new MemoryStream();
            new DataContractJsonSerializer(request.GetType()).WriteObject(json, request);
            using var content = new ByteArrayContent(json.ToArray());
            content.Headers.ContentType = new("application/json");
            try
            {
                using var response = await http.PostAsync("pathfinder.v1." + rpc, content, stop).ConfigureAwait(false);
                using var body = await response.Content.ReadAsStreamAsync().ConfigureAwait(false);
                if (response.IsSuccessStatusCode) return Read<TResponse>(body, "internal");
                CallError error = Read<CallError>(body, "unavailable"); // A proxy's error is not JSON.
                throw new PathfinderException(error.Code ?? "unknown", error.Message ?? "");
            }
            catch (HttpRequestException error)
            {
                throw new PathfinderException("unavailable", error.Message, error);
            }
            catch (OperationCanceledException error) when (!stop.IsCancellationRequested)
            {
                throw new PathfinderException("deadline_exceeded", "no answer in time", error);
            }
        }

        public void Dispose() => http.Dispose();

        private static T Read<T>(Stream json, string codeIfUnreadable)
        {
            try
            {
                return (T)new DataContractJsonSerializer(typeof(T)).ReadObject(json);
            }
            catch (SerializationException error)
            {
                throw new PathfinderException(codeIfUnreadable, error.Message, error);
            }
        }
    }
}
